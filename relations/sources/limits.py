"""Limits on one document, set well above anything real. They bound the time and memory that parsing it can take."""

from itertools import pairwise

from relations.language.sentences import possible_openings
from relations.lib.files import MEGABYTE
from relations.values.documents import Section, SourceDocument

LARGEST_DOCUMENT = 4 * MEGABYTE  # of wikitext; MediaWiki itself stops at 2 MB
LONGEST_TEXT = 100_000  # characters
MOST_SECTIONS = 5_000
LONGEST_SENTENCE = 3_000
LONGEST_TITLE = 500
DEEPEST_NESTING = 40


class UnreadableDocument(Exception):
    """One document cannot be used, though the rest of its source may be. The message completes "Skipped X: ..."."""


def within_limits(document: SourceDocument) -> SourceDocument:
    if len(document.title) > LONGEST_TITLE:
        raise UnreadableDocument(f"its title is over the limit of {LONGEST_TITLE} characters")
    if len(document.sections) > MOST_SECTIONS:
        raise UnreadableDocument(f"it has over {MOST_SECTIONS:,} sections, which is the limit")
    for section in Section("", document.text), *document.sections:
        checked(section)
    if any(len(name) > LONGEST_TITLE for name in document.categories):
        raise UnreadableDocument(f"it has a category whose name is over the limit of {LONGEST_TITLE} characters")
    return document


def checked(section: Section) -> Section:
    if len(section.text) > LONGEST_TEXT:
        part = f"section “{section.heading[:80]}”" if section.heading else "text"
        raise UnreadableDocument(f"its {part} is over the limit of {LONGEST_TEXT:,} characters")
    if len(section.text) > LONGEST_SENTENCE and _longest_sentence(section.text) > LONGEST_SENTENCE:
        raise UnreadableDocument(f"it has a sentence over the limit of {LONGEST_SENTENCE:,} characters")
    return section


def _longest_sentence(text: str) -> int:
    return max(len(text[start:end].rstrip()) for start, end in pairwise([0, *possible_openings(text), len(text)]))
