"""Facts that a person writes: a mended candidate, or one that the proposers missed."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from django.contrib.auth.models import User

from relations.language.spelling import as_activity, tidy
from relations.lib.errors import UserError
from relations.models import Evidence, Origin, Term, Triple
from relations.models.triples import BY_A_PERSON
from relations.terms import lookup
from relations.terms.senses import Use
from review.decisions import votes
from review.decisions.updating import update
from review.decisions.wording import Wording
from review.models import Vote

SIDES = ("subject", "object")
MENTION_FIELDS = ("text", "start", "end", "is_topic", "link", "tags", "determiner")


class Claim(NamedTuple):
    subject: str
    relation: str
    object: str
    evidence: int | None = None  # the card's sentence that the words were picked from


def triple_of(claim: Claim, shown: Wording) -> Triple:
    """Finds or makes it. A name left as the card had it keeps its term, which may be one of two with that name."""
    card = Triple.objects.select_related(*SIDES).get(pk=shown["triple_id"])
    known = {shown["subject_text"]: card.subject, shown["object_text"]: card.object}
    source = _source(claim, shown)
    document = source.document if source else None
    subject = known.get(claim.subject) or lookup.term_named(claim.subject, document)
    object = known.get(claim.object) or _object_term(claim, source)
    for term in subject, object:
        if term.blocked:
            raise UserError(f"An admin has blocked the term “{term.label}”.")
    if subject == object:
        raise UserError(f"“{claim.subject}” and “{claim.object}” are one term. A fact needs two.")
    return lookup.triple_between(subject, claim.relation, object)


def _object_term(claim: Claim, source: Evidence | None) -> Term:
    document = source.document if source else None
    if not _starts_with_verb(claim, source):
        return lookup.term_named(claim.object, document)
    name = as_activity(tidy(claim.object))
    if found := lookup.find_term(name, document):
        return found
    made = lookup.term_named(name, document)
    Term.objects.filter(pk=made.pk).update(label=name, is_purpose=True)  # not made singular, as a noun is
    return made


def _starts_with_verb(claim: Claim, source: Evidence | None) -> bool:
    """Whether picked words are a purpose, like "compress files": they start as the card's own purpose did."""
    if not source or claim.object.split()[0] != source.object_text.split()[0]:
        return False
    return Use(claim.object, source.object_tags, relation=claim.relation, is_object=True).is_activity


def _source(claim: Claim, shown: Wording) -> Evidence | None:
    own = Evidence.objects.filter(triple=shown["triple_id"]).select_related("document")
    return own.filter(pk=claim.evidence or 0).first() or own.filter(pk=shown["evidence_id"] or 0).first()


def accept(user: User, triple: Triple, claim: Claim, shown: Wording, **vote_fields: Any) -> None:
    """Store the sentence as the triple's evidence, with the person's vote for it."""
    source = _source(claim, shown)
    sentence = source.sentence if source else shown["sentence"]
    document = source.document if source else None
    mentions: dict[str, Any] = {}
    for side, name in zip(SIDES, (claim.subject, claim.object), strict=True):
        mentions |= {f"{side}_{field}": value for field, value in _mention(name, sentence, source, shown).items()}
    if source and _starts_with_verb(claim, source):
        mentions.setdefault("object_tags", source.object_tags)
    evidence = Evidence.objects.create(
        triple=triple, relation=claim.relation, document=document, sentence=sentence, **mentions, **BY_A_PERSON
    )
    seen = {"evidence_id": evidence.pk, "sentence": sentence, "page_title": document.title if document else ""}
    update(Triple.objects.filter(pk=triple.pk))
    votes.cast(user, triple, Vote.Verdict.ACCEPT, Vote.Purpose.ADDED, **seen, **vote_fields)


def _mention(name: str, sentence: str, source: Evidence | None, shown: Wording) -> dict[str, Any]:
    for side, label in zip(SIDES, (shown["subject_text"], shown["object_text"]), strict=True):
        if source and name == label:
            return {field: getattr(source, f"{side}_{field}") for field in MENTION_FIELDS}
    found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sentence, re.IGNORECASE)
    return {"text": name, "start": found.start(), "end": found.end()} if found else {"text": name}


def withdraw(undone: Collection[Vote]) -> None:
    """Remove the evidence that these retracted votes brought."""
    if undone:
        Evidence.objects.filter(votes__in=undone, origin=Origin.PERSON).delete()
        update(Triple.objects.filter(pk__in=[vote.triple_id for vote in undone]))
