"""Limits on one page, set well above anything real. They bound the time and memory that parsing it can take."""

import re

from relations.lib.files import MEGABYTE
from relations.values.pages import SourcePage

LARGEST_PAGE = 4 * MEGABYTE  # of wikitext; MediaWiki itself stops at 2 MB
LONGEST_TEXT = 100_000  # characters
LONGEST_SENTENCE = 3_000
LONGEST_TITLE = 500
DEEPEST_NESTING = 40

SENTENCE_BREAK = re.compile(r"""[.!?…]["'”’)\]]*\s|\n""")


class UnreadablePage(Exception):
    """One page cannot be used, though the rest of its source may be. The message completes "Skipped X: ..."."""


def within_limits(page: SourcePage) -> SourcePage:
    if len(page.title) > LONGEST_TITLE:
        raise UnreadablePage(f"its title is over the limit of {LONGEST_TITLE} characters")
    if len(page.text) > LONGEST_TEXT:
        raise UnreadablePage(f"its text is over the limit of {LONGEST_TEXT:,} characters")
    if len(page.text) > LONGEST_SENTENCE and max(map(len, SENTENCE_BREAK.split(page.text))) > LONGEST_SENTENCE:
        raise UnreadablePage(f"it has a sentence over the limit of {LONGEST_SENTENCE:,} characters")
    return page
