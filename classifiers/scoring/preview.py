"""Shows what a pattern would match, on the stored documents likeliest to hold it."""

from dataclasses import asdict

from django.conf import settings
from django.db.models import Q, QuerySet

from relations.language.parsed import ParsedText
from relations.models import Document, Evidence
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import ANY_WORD, SLOTS, Pattern

# Both keep a preview to a second or two.
MOST_DOCUMENTS = 100
MOST_CHARACTERS = 100_000


def preview(pattern: Pattern) -> tuple[int, list[Evidence]]:
    """How many documents were read, and the matches in them, as unsaved evidence."""
    # Imported late: the proposers take a while to load, and no other document needs them.
    from classifiers.scoring.extraction import cached_parser
    from relations.proposers.candidates import mention_of, propose

    documents, room = [], MOST_CHARACTERS
    for document in _likely_documents(pattern)[:MOST_DOCUMENTS]:
        if len(document.text) <= room:
            documents.append(document)
            room -= len(document.text)
    parses = (
        cached_parser(settings.PARSER, settings.PARSER_MODEL).parse([document.text for document in documents])
        if documents
        else []
    )
    matcher, matches = Matcher([pattern]), []
    for document, sentences in zip(documents, parses, strict=True):
        parsed = ParsedText(document.as_source(), sentences)
        for found in propose(parsed, matcher, None):
            mentions = {side: asdict(mention_of(parsed, found.tree, end)) for side, end in found.ends()}
            fields = {f"{side}_{name}": value for side, each in mentions.items() for name, value in each.items()}
            matches.append(Evidence(document=document, sentence=parsed.sentence(found.tree), **fields))
    return len(documents), matches


def _likely_documents(pattern: Pattern) -> QuerySet[Document]:
    documents = Document.objects.filter(excluded=False).order_by("pk")
    for step in pattern.steps:
        if step.words.isdisjoint((*SLOTS, ANY_WORD, "be", "have")):
            # Without its last letter, "generate" also finds "generating".
            stems = [word[:-1] if len(word) > 4 else word for word in step.pieces]
            documents = documents.filter(Q.create([("text__icontains", stem) for stem in stems], Q.OR))
    return documents
