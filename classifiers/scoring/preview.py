"""Shows what a pattern would match, on the stored passages likeliest to hold it."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from django.conf import settings
from django.db.models import Q

from relations.language.glossary import Glossary
from relations.language.parsed import ParsedText
from relations.models import Document, Evidence, Passage
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import ANY_WORD, SLOTS, Pattern

# Both keep a preview to a second or two.
MOST_PASSAGES = 100
MOST_CHARACTERS = 100_000


def preview(pattern: Pattern) -> tuple[int, list[Evidence]]:
    """How many documents were read, and the matches in them, as unsaved evidence."""
    # Imported late: the proposers take a while to load, and no other page needs them.
    from classifiers.scoring.extraction import cached_parser
    from relations.proposers.candidates import mention_of, propose

    if not (passages := list(_likely_passages(pattern))):
        return 0, []
    parses = cached_parser(settings.PARSER, settings.PARSER_MODEL).parse([text for _, text, _ in passages])
    matcher, matches = Matcher([pattern]), []
    for (document, text, is_section), sentences in zip(passages, parses, strict=True):
        source = document.as_source()
        parsed = ParsedText(replace(source, text=text), sentences, Glossary(source) if is_section else None)
        for found in propose(parsed, matcher, None):
            mentions = {side: asdict(mention_of(parsed, found.tree, end)) for side, end in found.ends()}
            fields = {f"{side}_{name}": value for side, each in mentions.items() for name, value in each.items()}
            matches.append(Evidence(document=document, sentence=parsed.sentence(found.tree), **fields))
    return len({document for document, _, _ in passages}), matches


def _likely_passages(pattern: Pattern) -> Iterator[tuple[Document, str, bool]]:
    has_words, room = _has_words(pattern), MOST_CHARACTERS
    leads = Document.objects.filter(has_words, excluded=False, is_manual=False).order_by("pk")[:MOST_PASSAGES]
    sections = Passage.objects.filter(has_words, document__excluded=False).select_related("document").order_by("pk")
    found = [(document, document.text, False) for document in leads]
    found += [(each.document, each.text, True) for each in sections[: MOST_PASSAGES - len(found)]]
    for document, text, is_section in found:
        if len(text) <= room:
            room -= len(text)
            yield document, text, is_section


def _has_words(pattern: Pattern) -> Q:
    steps = (step for step in pattern.steps if step.words.isdisjoint((*SLOTS, ANY_WORD, "be", "have")))
    # Without its last letter, "generate" also finds "generating".
    stems = ([word[:-1] if len(word) > 4 else word for word in step.pieces] for step in steps)
    return Q(*(Q.create([("text__icontains", stem) for stem in some], Q.OR) for some in stems))
