"""Finds and makes the stored triples, and gives each its score."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from relations.lib.bulk import among, insert_rows, listed, update_rows
from relations.models import Evidence, Term, Triple, Withdrawal
from relations.terms.ranking import rank
from relations.values.odds import believed
from relations.values.vocabulary import CURATED_LANES, READ_LANES, takes_credence

Claim = tuple[int, str, int]  # subject, relation, object

STATEMENT_FIELDS = ("score", "lane", "doubt", "known_from", "document__excluded", "denials")
CONFIRMATION, CONFIRMING = 1.0, 0.5  # what a field or category adds to the log-odds, if it and the text have this score
DENIAL = -1.0  # what one system's denial adds to a triple's log-odds


class Statement(NamedTuple):
    score: float
    lane: str | None
    doubt: str
    known_from: str = ""
    excluded: bool | None = False
    denials: int = 0


class Support(NamedTuple):
    """What a triple takes from its evidence."""

    score: float = 0
    lane: str | None = None
    doubt: str = ""
    known_from: str = ""
    withdrawn: str = ""
    dissent: float = 0


def support_of(statements: Sequence[Statement], barred: str, before: Support, credence: float = 0) -> Support:
    counted = [
        each._replace(score=believed(each.score, credence)) if credence and takes_credence(each.lane) else each
        for each in statements
        if not each.excluded
    ]
    if not counted:
        return before._replace(
            known_from="", withdrawn=barred or (Withdrawal.EXCLUDED if statements else Withdrawal.NO_EVIDENCE)
        )
    best = min(counted, key=rank)
    if _is_confirmed(counted):
        best = best._replace(score=believed(best.score, CONFIRMATION))
    denials = max(each.denials for each in counted) if best.lane else 0
    score = believed(best.score, DENIAL * denials)
    dissent = max(round(best.score - score, 4), 1e-4) if denials else 0
    return Support(score, best.lane, best.doubt, max(each.known_from for each in counted), barred, dissent)


def _is_confirmed(statements: Sequence[Statement]) -> bool:
    lanes = (
        {each.lane for each in statements if each.score >= CONFIRMING and not each.doubt} if statements[1:] else set()
    )
    return not lanes.isdisjoint(CURATED_LANES) and not lanes.isdisjoint(READ_LANES)


def _barred(subject: int, object: int, blocked: Collection[int]) -> str:
    if subject == object:
        return Withdrawal.CIRCULAR
    return Withdrawal.BLOCKED if subject in blocked or object in blocked else ""


def _blocked_terms() -> set[int]:
    return set(Term.objects.filter(blocked=True).values_list("pk", flat=True))


def find_triples(claims: Collection[Claim]) -> dict[Claim, int]:
    rows = Triple.objects.values_list("subject", "relation", "object", "pk")
    found = among(rows, "subject", {subject for subject, _, _ in claims})
    return {claim: pk for subject, relation, object, pk in found if (claim := (subject, relation, object)) in claims}


def triples_for(statements: Mapping[Claim, Sequence[Statement]]) -> dict[Claim, int]:
    """Finds or makes each triple. The caller attaches the evidence, in the same transaction."""
    found = find_triples(statements)
    among(Triple.objects.all(), "pk", found.values()).update(outdated=True, unweighed=True)
    new = {claim: some for claim, some in statements.items() if claim not in found}
    slugs = dict(among(Term.objects.values_list("pk", "slug"), "pk", {end for s, _, o in new for end in (s, o)}))
    blocked, unscored = _blocked_terms(), Support()
    rows = (
        (s, relation, o, _lottery(slugs[s], relation, slugs[o]), *support_of(some, _barred(s, o, blocked), unscored))
        for (s, relation, o), some in new.items()
    )
    insert_rows(Triple, ("subject", "relation", "object", "lottery", *Support._fields), rows)
    return found | find_triples(new)


def _lottery(*names: str) -> float:
    digest = hashlib.blake2b(" ".join(names).encode(), digest_size=6).digest()
    return int.from_bytes(digest) / 2**48


@transaction.atomic
def restate(triples: Collection[int]) -> set[int]:
    """Brings these triples into line with their evidence, and returns their terms."""
    # First, so that evidence which changes from here on marks its triple again.
    Triple.objects.filter(pk__in=listed(triples), outdated=True).update(outdated=False)
    statements = defaultdict(list)
    for triple, *values in Evidence.objects.filter(triple__in=listed(triples)).values_list("triple", *STATEMENT_FIELDS):
        statements[triple].append(Statement(*values))
    rows = Triple.objects.filter(pk__in=listed(triples)).values_list(
        "pk", "subject", "object", "credence", *Support._fields
    )
    blocked, changed, terms = _blocked_terms(), [], set()
    for pk, subject, object, credence, *values in rows:
        terms |= {subject, object}
        before = Support(*values)
        if (now := support_of(statements[pk], _barred(subject, object, blocked), before, credence)) != before:
            changed.append((*now, pk))
    update_rows(Triple, Support._fields, changed)
    return terms


def mark_unplaced(terms: Iterable[int]) -> None:
    among(Term.objects.filter(unplaced=False), "pk", terms).update(unplaced=True)


def ends_of(triples: QuerySet[Triple]) -> set[int]:
    return {term for ends in triples.values_list("subject", "object") for term in ends}
