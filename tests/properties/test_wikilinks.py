from hypothesis import example, given
from hypothesis import strategies as st

from scribe.records.wikilinks import linked_id, renumber, wikilinks

PIECES = ["[[#1]]", "[[ #2 ]]", "[[#3|it]]", "[[#4\\|it]]", "[[Title]]", "[[", "]]", "#5", "|", "\\", "`", "``"]
PIECES += ["\n", "\n\n", "\r\n", "\r", "\n```\n", "\n    ", "\n> ", "\n- ", "\n# ", "\n---\n", " ", "\t", "é", "\u2028"]
markdown = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
titles = st.text(st.characters(categories=["L", "N"]), min_size=1, max_size=20)


@given(st.lists(titles, max_size=5), titles)
def test_links_are_found_in_order_and_never_in_code(linked, quoted):
    prose = " and ".join(f"[[{title}|label]]" for title in linked)
    assert wikilinks(f"`[[{quoted}]]` {prose}\n\n```\n[[{quoted}]]\n```") == list(dict.fromkeys(linked))


@given(markdown)
def test_renumbering_moves_exactly_the_links_by_id(text):
    expected = [f"#{linked_id(link) + 1000}" if linked_id(link) else link for link in wikilinks(text)]
    assert wikilinks(renumber(text, lambda old: old + 1000)) == expected


@given(markdown)
def test_renumbering_there_and_back_changes_no_byte(text):
    assert renumber(renumber(text, lambda old: old + 1000), lambda old: old - 1000) == text


@given(st.text())
@example("a" + "`" * 500_000 + "[[")
def test_any_text_can_be_read(text):
    assert all(0 < len(link) <= 500 for link in wikilinks(f"[[{text}]]"))
    assert renumber(text, lambda old: old) == text


def test_a_body_has_fewer_links_than_a_statement_can_have_parameters():
    assert len(wikilinks("".join(f"[[#{number}]]" for number in range(70_000)))) == 10_000
