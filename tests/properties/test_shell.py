import shlex

from hypothesis import given
from hypothesis import strategies as st

from scribe.rules.cues import CueIndex
from scribe.rules.shell import simple_commands
from scribe.rules.shell_writes import shell_writes

words = st.text("ab-=./ '\"$`\\;|&<>#*(){}é\n", min_size=1, max_size=8)
SIGNS = ["git", "push", "-f", "sudo", "bash -c", "sed -i", "tee", "echo", "cd", "<<EOF\n", "\nEOF\n", "$(", "a=b"]
scripts = st.lists(st.sampled_from([*SIGNS, *" \n'\"`\\;|&<>(){}#*/é"]), max_size=20).flatmap(
    lambda pieces: st.sampled_from(["".join(pieces), " ".join(pieces)])
)
WRAPPINGS = [
    "sudo -u me {}".format,
    "A=1 env B=2 {}".format,
    "timeout 5 {}".format,
    lambda command: f"bash -c {shlex.quote(f'cd x && {command} | cat')}",
]


def matches(cue, script):
    index = CueIndex()
    index.add(1, [cue])
    return any(any(index.at_command(command)) for command in simple_commands(script))


@given(st.lists(words, max_size=5))
def test_quoted_words_come_back_as_they_were(arguments):
    assert simple_commands(shlex.join(["run", *arguments])) == [("run", *arguments)]


@given(st.lists(st.sampled_from(WRAPPINGS), max_size=3))
def test_a_cue_matches_through_wrappers_and_never_in_an_argument(wrappings):
    run, said = "git push -uf origin", "echo 'git push -f'"
    for wrap in wrappings:
        run, said = (wrap(command) for command in (run, said))
        if "A=1" in run[:3]:
            break  # a wrapper cannot run an assignment
    assert (matches("git push -f", run), matches("git push -f", said)) == (True, False)


@given(scripts.filter(str.strip), scripts)
def test_any_cue_can_be_held_against_any_script(cue, script):
    assert matches(cue, script) in (True, False)
    assert all(write.path for write in shell_writes(script))
