import pytest
from hypothesis import given
from hypothesis import strategies as st

from relations.language.sentences import LONGEST_PARAGRAPH, paragraphs, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Git is a tool.", "It tracks files."],
        ["Yahoo! is a portal by Foo Inc. of Kent.", "Is it?", "Yes."],
        ["Edgar F. Codd wrote “A Model.”", "It was read, e.g. by Dr. Who."],
        ["A heading", "its text"],
    ],
)
def test_a_text_is_split_into_its_sentences(sentences):
    assert split_sentences("".join(each + (" " if each[-1] in ".?”" else "\n") for each in sentences)) == sentences


@given(st.lists(st.tuples(st.sampled_from(["(", "word ", "An end. ", "A. ", "\n"]), st.integers(1, 4000)), max_size=5))
def test_paragraphs_are_bounded_and_lose_nothing(runs):
    text = "".join(part * times for part, times in runs)
    pieces = list(paragraphs(text))
    assert all(text.startswith(piece, at) and 0 < len(piece) <= LONGEST_PARAGRAPH for at, piece in pieces)
    assert "".join("".join(piece for _, piece in pieces).split()) == "".join(text.split())
