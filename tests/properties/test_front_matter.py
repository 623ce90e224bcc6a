from hypothesis import given
from hypothesis import strategies as st

from scribe.transfer import front_matter

PIECES = ["a", "é", " ", ": ", "#", "-", "- ", "---", "\n", "'", '"', "[[", "]]", "{", "*", "&", "!", "|", "no", "1.10"]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
values = texts | st.booleans() | st.integers(-999, 999) | st.lists(texts, max_size=3)
keys = st.sampled_from(["title", "tags", "due date", "x_y"])


@given(st.dictionaries(keys, values, min_size=1), texts)
def test_what_is_written_is_read_back(properties, body):
    assert front_matter.split(front_matter.join(properties, body)) == (properties, body)


@given(texts.filter(lambda text: "\n" not in text))
def test_a_broken_line_costs_no_other_and_none_of_the_body(rubble):
    properties, body = front_matter.split(f"---\nfirst: 1\nbroken: {rubble}\nlast: 2\n---\nBody")
    assert (properties["first"], properties["last"], body) == (1, 2, "Body")
