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


def triple_of(claim: Claim, shown: Wording, is_fix: bool = False) -> Triple:
    """Finds or makes it. A name left as the card had it keeps its term, which may be one of two with that name."""
    card = Triple.objects.select_related(*SIDES).get(pk=shown["triple_id"])
    known = {shown["subject_text"]: card.subject, shown["object_text"]: card.object}
    source, mended = _source(claim, shown), list(known.values()) if is_fix else []
    document = source.document if source else None
    subject = known.get(claim.subject) or lookup.term_as_typed(claim.subject, document, mended)
    object = known.get(claim.object) or _object_term(claim, source, mended)
    for term in subject, object:
        if term.blocked:
            raise UserError(f"An admin has blocked the term “{term.label}”.")
    if subject == object:
        raise UserError(f"“{claim.subject}” and “{claim.object}” are one term. A fact needs two.")
    return lookup.triple_between(subject, claim.relation, object)


def _object_term(claim: Claim, source: Evidence | None, mended: list[Term]) -> Term:
    document = source.document if source else None
    if not _verb_tags(claim, source):
        return lookup.term_as_typed(claim.object, document, mended)
    name = claim.object if claim.object.split(" ")[0].endswith("ing") else as_activity(tidy(claim.object))
    is_new = not lookup.find_term(name, document)
    term = lookup.term_as_typed(name, document, mended)
    if is_new or term.key == f"|{name}":
        Term.objects.filter(pk=term.pk).update(is_purpose=True)
    return term


def _verb_tags(claim: Claim, source: Evidence | None) -> str:
    """If the object is an activity: it starts as the card's own did ("compress files"), or as "harvesting metadata"."""
    first, *rest = claim.object.split()
    own = source.object_tags if source and first == source.object_text.split()[0] else ""
    tags = own or ("VBG NN" if rest and first.endswith("ing") else "")
    return tags if Use(claim.object, tags, relation=claim.relation, is_object=True).is_activity else ""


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
    mentions.setdefault("object_tags", _verb_tags(claim, source))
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
