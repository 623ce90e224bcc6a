from hypothesis import given
from hypothesis import strategies as st

from scribe.design_systems.resolution import resolve
from scribe.design_systems.schemas import Token

NAMES = ["a", "b", "c", "d", "e"]
parts = st.lists(st.sampled_from([*NAMES, "absent", "1px", "2px"]), min_size=1, max_size=3)
systems = st.dictionaries(st.sampled_from(NAMES), parts)


def followed(name, system, path=()):
    """The value that a plain recursion finds, or None."""
    if name.endswith("px"):
        return name
    if name in path or name not in system:
        return None
    found = [followed(part, system, (*path, name)) for part in system[name]]
    return " ".join(found) if all(found) else None


def tokens(system):
    return [
        Token(name=name, value=" ".join(part if part.endswith("px") else f"{{{part}}}" for part in value))
        for name, value in system.items()
    ]


@given(systems, systems)
def test_each_token_has_the_value_that_it_refers_to_or_a_problem(parent, child):
    resolution, merged = resolve([(1, tokens(parent)), (2, tokens(child))]), parent | child
    expected = {f"--{name}": followed(name, merged) for name in merged}
    values = {variable: token.light for variable, token in resolution.tokens.items()}
    assert values | dict.fromkeys(resolution.problems) == expected
