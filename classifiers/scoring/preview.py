"""Shows what a pattern would match, on the stored pages likeliest to hold it."""

from dataclasses import asdict

from django.conf import settings
from django.db.models import Q, QuerySet

from relations.language.parsed import ParsedText
from relations.models import Evidence, Page
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import ANY_WORD, SLOTS, Pattern

# Both keep a preview to a second or two.
MOST_PAGES = 100
MOST_CHARACTERS = 100_000


def preview(pattern: Pattern) -> tuple[int, list[Evidence]]:
    """How many pages were read, and the matches in them, as unsaved evidence."""
    # Imported late: the proposers take a while to load, and no other page needs them.
    from classifiers.scoring.extraction import cached_parser
    from relations.proposers.candidates import mention_of, propose

    pages, room = [], MOST_CHARACTERS
    for page in _likely_pages(pattern)[:MOST_PAGES]:
        if len(page.text) <= room:
            pages.append(page)
            room -= len(page.text)
    parsed = cached_parser(settings.PARSER, settings.PARSER_MODEL).parse([page.text for page in pages]) if pages else []
    matcher, matches = Matcher([pattern]), []
    for page, sentences in zip(pages, parsed, strict=True):
        document = ParsedText(page.as_source(), sentences)
        for found in propose(document, matcher, None):
            mentions = {side: asdict(mention_of(document, found.tree, end)) for side, end in found.ends()}
            fields = {f"{side}_{name}": value for side, each in mentions.items() for name, value in each.items()}
            matches.append(Evidence(page=page, sentence=document.sentence(found.tree), **fields))
    return len(pages), matches


def _likely_pages(pattern: Pattern) -> QuerySet[Page]:
    pages = Page.objects.filter(excluded=False).order_by("pk")
    for step in pattern.steps:
        if step.words.isdisjoint((*SLOTS, ANY_WORD, "be", "have")):
            # Without its last letter, "generate" also finds "generating".
            stems = [word[:-1] if len(word) > 4 else word for word in step.words]
            pages = pages.filter(Q.create([("text__icontains", stem) for stem in stems], Q.OR))
    return pages
