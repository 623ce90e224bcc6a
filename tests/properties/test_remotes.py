from hypothesis import given
from hypothesis import strategies as st

from scribe.projects.remotes import repository_identity, without_credentials

names = st.text("abXY019", min_size=2, max_size=6).map("r{}".format)
passwords = st.text("abc019:/@%+=_-", max_size=10).map("qq{}qq".format)
FORMS = ["https://{}/{}", "ssh://git@{}:2222/{}", "git@{}:{}", "git://{}/{}", "{}/{}"]
rubble = st.lists(st.sampled_from(["https://", "file://", "a.b", "%00", ".git", "?a=", *"/:@[]\\ C1é"])).map("".join)


@given(names, st.lists(names, min_size=1, max_size=4), st.sampled_from(FORMS), st.sampled_from(["", ".git", ".git/"]))
def test_every_spelling_has_one_identity(host, path, form, ending):
    remote = form.format(f"{host}.example", "/".join(path)) + ending
    assert repository_identity(remote) == "/".join([f"{host}.example", *path]).lower()


@given(names, passwords)
def test_a_password_is_no_part_of_a_remote(user, password):
    assert without_credentials(f"https://{user}:{password}@example.com/a/b") == "https://example.com/a/b"


@given(rubble)
def test_anything_else_is_a_storable_identity_or_none(remote):
    identity = repository_identity(remote)
    assert identity is None or ("/" in identity and "\0" not in identity)
