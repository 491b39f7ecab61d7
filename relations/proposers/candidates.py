"""Joins what the patterns, the tagger and outside systems propose into one candidate for each claim in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from relations.language.lexicon import PRONOUNS
from relations.language.parsed import ParsedText, Reference
from relations.language.parsers.tree import Tree
from relations.language.phrases import Phrase, phrase_of, without_idle_opening
from relations.language.spelling import name_key
from relations.proposers.patterns.matching import Match, Matcher
from relations.proposers.tagger import Reading, TaggedFact
from relations.values.field import STANDS_FOR_WHOLE
from relations.values.findings import Mention, OutsideClaim
from relations.values.vocabulary import RELATIONS

PATTERNS, TAGGER = "patterns", "tagger"
MENDING_MARGIN = 0.1  # the parser's boundaries stand unless the tagger's are clearly likelier


@dataclass(slots=True, eq=False)
class Candidate:
    tree: Tree
    subject: Reference
    relation: str
    object: Reference
    tagged: TaggedFact | None = None
    matches: list[Match] = field(default_factory=list)
    claims: list[OutsideClaim] = field(default_factory=list)

    def ends(self) -> tuple[tuple[str, Reference], tuple[str, Reference]]:
        return ("subject", self.subject), ("object", self.object)

    @property
    def proposers(self) -> tuple[str, ...]:
        own = [name for name, backing in ((PATTERNS, self.matches), (TAGGER, self.tagged)) if backing]
        return (*own, *sorted({claim.system for claim in self.claims}))

    @property
    def is_own(self) -> bool:
        return bool(self.matches or self.tagged)


def propose(
    parsed: ParsedText, matcher: Matcher, reading: Reading | None, claims: Sequence[OutsideClaim] = ()
) -> list[Candidate]:
    """The first wording of a claim stands, and the tagger's comes first: its boundaries are the better ones."""
    if not parsed.trees:
        return []
    found: dict[tuple[Tree, str], list[Candidate]] = defaultdict(list)
    for fact in reading.facts if reading else ():
        if candidate := _from_tagger(parsed, fact):
            _add(found, candidate)
    for tree in parsed.trees:
        for match in matcher.matches(tree):
            _add(found, _from_pattern(parsed, match, reading))
    for claim in claims:
        _add(found, from_claim(parsed, claim))
    return sorted((each for some in found.values() for each in some), key=lambda each: each.tree.start)


def _add(found: dict[tuple[Tree, str], list[Candidate]], new: Candidate) -> None:
    if new.is_own and _is_circular(new):
        return
    rivals = found[new.tree, new.relation]
    for old in rivals:
        if _same_term(old.subject, new.subject) and _same_term(old.object, new.object):
            old.matches += new.matches
            old.claims += new.claims
            return
    rivals.append(new)


def _is_circular(candidate: Candidate) -> bool:
    keys = name_key(candidate.subject.text), name_key(candidate.object.text)
    return keys[0] == keys[1] or not all(keys) or (candidate.subject.is_topic and candidate.object.is_topic)


def _same_term(first: Reference, second: Reference) -> bool:
    if (first.is_topic and second.is_topic) or name_key(first.text) == name_key(second.text):
        return True
    if not (first.named and second.named) or first.is_topic != second.is_topic:
        return False
    ours, theirs = first.named.tokens, second.named.tokens
    return first.named.head is second.named.head or ours[0] is theirs[0] or ours[-1] is theirs[-1]


def _from_tagger(parsed: ParsedText, fact: TaggedFact) -> Candidate | None:
    phrases = [span and parsed.phrase_at(span) for span in (fact.subject, fact.object)]
    phrases = [phrase and without_idle_opening(phrase) for phrase in phrases]
    named = [phrase for phrase in phrases if phrase]
    if not named or len(named) != bool(fact.subject) + bool(fact.object):
        return None
    latest = max(named, key=lambda phrase: phrase.span)
    subject, object = (_seen_from(parsed, phrase, latest) for phrase in phrases)
    return Candidate(latest.tree, subject, fact.relation, object, tagged=fact)


def _seen_from(parsed: ParsedText, phrase: Phrase | None, other: Phrase) -> Reference:
    """A term, with the words that stand for it in the sentence of `other`."""
    if phrase is None:
        return parsed.topic_in(other)
    reference, tree = parsed.resolve(phrase), other.tree
    if phrase.tree is tree:
        return reference
    if reference.is_topic:
        return parsed.topic_in(other)
    pronoun = next((token for token in tree.tokens[: other.head.index] if token.text.lower() in PRONOUNS), None)
    words = phrase_of(tree, [pronoun]) if pronoun else None
    return Reference(reference.text, words, reference.named, "pronoun" if pronoun else "implied")


def _from_pattern(parsed: ParsedText, match: Match, reading: Reading | None) -> Candidate:
    relation = match.pattern.relation
    if relation not in RELATIONS:
        mended = _mended(parsed, match.subject, reading, None)
        is_same = mended.words and mended.words.head is match.subject.head
        subject = _or_topic(parsed, mended if is_same or mended.is_topic else parsed.resolve(match.subject))
        return Candidate(match.subject.tree, subject, relation, parsed.resolve(match.object), matches=[match])
    subject = _mended(parsed, match.subject, reading, None)
    object = _mended(parsed, match.object, reading, relation)
    return Candidate(match.subject.tree, subject, relation, object, matches=[match])


def _or_topic(parsed: ParsedText, subject: Reference) -> Reference:
    """With no tagger to say so, "the new software" and "a version" are taken for the topic."""
    words = subject.words
    if subject.route != "named" or subject.is_topic or not words or not parsed.topic.name:
        return subject
    is_definite = words.head.lemma in parsed.topic.kinds and words.determiner in ("the", "this")
    if (words.text[1:].islower() and (is_definite or words.head.lemma in STANDS_FOR_WHOLE)) or words.head.lemma == "it":
        return Reference(parsed.topic.name, words, None, "kind", is_topic=True)
    return subject


def _mended(parsed: ParsedText, phrase: Phrase, reading: Reading | None, object_of: str | None) -> Reference:
    reference = parsed.resolve(phrase)
    if reading is None or reference.is_topic or reference.named is not phrase or not phrase.is_unbroken:
        return reference
    span = reading.mend(phrase.span, object_of)
    if span == phrase.span or reading.fit(span, object_of) < reading.fit(phrase.span, object_of) + MENDING_MARGIN:
        return reference
    mended = parsed.phrase_at(span)
    return parsed.resolve(without_idle_opening(mended)) if mended and mended.tree is phrase.tree else reference


def from_claim(parsed: ParsedText, claim: OutsideClaim) -> Candidate:
    """The claim in its own words. Its sentence must be in the document's text."""
    start, end = next(occurrences(claim.sentence, parsed.document.text))
    subject, object = (_locate(parsed, term, start, end) for term in (claim.subject, claim.object))
    anchor = object or subject or parsed.phrase_at((start, end)) or phrase_of(parsed.trees[0], parsed.trees[0].tokens)
    references = []
    for term, phrase in ((claim.subject, subject), (claim.object, object)):
        is_topic = parsed.topic.is_named(term)
        seen = _seen_from(parsed, phrase, anchor) if phrase or is_topic else Reference(term, None, None, "implied")
        references.append(Reference(term, seen.words, seen.named, seen.route, is_topic))
    return Candidate(anchor.tree, references[0], claim.relation, references[1], claims=[claim])


def occurrences(words: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the text has these words, whatever their letter case and the white space between them."""
    pattern = r"\s+".join(map(re.escape, words.split()))
    return (found.span() for found in re.finditer(rf"(?<!\w){pattern}(?:e?s)?(?![\w+#])", text, re.IGNORECASE))


def _locate(parsed: ParsedText, term: str, start: int, end: int) -> Phrase | None:
    span = next(occurrences(term, parsed.document.text[start:end]), None)
    return span and parsed.phrase_at((start + span[0], start + span[1]))


def mention_of(parsed: ParsedText, tree: Tree, reference: Reference) -> Mention:
    start, end = (offset - tree.start for offset in reference.words.span) if reference.words else (None, None)
    named = reference.named or (parsed.titles[0] if reference.is_topic and parsed.titles else None)
    return Mention(
        text=reference.text,
        start=start,
        end=end,
        is_topic=reference.is_topic and bool(parsed.document.topic_title),
        link=parsed.link_at(named.span) if named else "",
        tags=" ".join(token.tag for token in named.tokens) if named else "",
        determiner=named.determiner if named else "",
    )
