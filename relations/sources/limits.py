"""Limits on one page, set well above anything real. They bound the time and memory that parsing it can take."""

from itertools import pairwise

from relations.language.sentences import possible_openings
from relations.lib.files import MEGABYTE
from relations.values.pages import SourcePage

LARGEST_PAGE = 4 * MEGABYTE  # of wikitext; MediaWiki itself stops at 2 MB
LONGEST_TEXT = 100_000  # characters
LONGEST_SENTENCE = 3_000
LONGEST_TITLE = 500
DEEPEST_NESTING = 40


class UnreadablePage(Exception):
    """One page cannot be used, though the rest of its source may be. The message completes "Skipped X: ..."."""


def within_limits(page: SourcePage) -> SourcePage:
    if len(page.title) > LONGEST_TITLE:
        raise UnreadablePage(f"its title is over the limit of {LONGEST_TITLE} characters")
    if len(page.text) > LONGEST_TEXT:
        raise UnreadablePage(f"its text is over the limit of {LONGEST_TEXT:,} characters")
    if len(page.text) > LONGEST_SENTENCE and _longest_sentence(page.text) > LONGEST_SENTENCE:
        raise UnreadablePage(f"it has a sentence over the limit of {LONGEST_SENTENCE:,} characters")
    if any(len(name) > LONGEST_TITLE for name in page.categories):
        raise UnreadablePage(f"it has a category whose name is over the limit of {LONGEST_TITLE} characters")
    return page


def _longest_sentence(text: str) -> int:
    return max(len(text[start:end].rstrip()) for start, end in pairwise([0, *possible_openings(text), len(text)]))
