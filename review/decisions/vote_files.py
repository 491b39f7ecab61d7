"""Verdicts made elsewhere, added as their annotators' independent votes."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.contrib.auth.models import User
from django.db import transaction

from relations.language.spelling import LONGEST_TERM
from relations.lib.batches import batches
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from relations.lib.tables import read_rows
from relations.models import Triple
from relations.ontology.refresh import refresh
from relations.terms import lookup
from relations.terms.triples import find_triples, triples_for
from relations.values.vocabulary import relation_named
from review.accounts.people import add_user
from review.decisions import votes
from review.decisions.gate import IDS_A_QUERY, regate
from review.decisions.wording import wordings
from review.models import Vote

COLUMNS = ("subject", "relation", "object", "annotator", "verdict")
LONGEST_NAME = 150
VOTES_A_TRANSACTION = 500
Names = tuple[str, str, str]


@dataclass(frozen=True)
class Row:
    line: int
    claim: Names
    annotator: str
    verdict: str


@dataclass
class Imported:
    added: int = 0
    known: int = 0  # the same person had given the same verdict already
    new_triples: int = 0
    new_people: int = 0


def import_votes(path: Path) -> Imported:
    """The whole file is checked before anything is stored. Importing it again adds nothing."""
    rows = [_checked(path, line, row) for line, row in read_rows(path, COLUMNS)]
    _refuse_contradictions(path, rows)
    result = Imported()
    person = cache(lambda name: _person(name, result))
    with terms_lock():
        for some in batches(rows, VOTES_A_TRANSACTION):
            triples = _triples(list(dict.fromkeys(row.claim for row in some)), result)
            _store([(triples[row.claim], person(row.annotator), row) for row in some], result)
        for changed in batches(refresh(), IDS_A_QUERY):
            regate(Triple.objects.filter(pk__in=changed))
    return result


def _checked(path: Path, line: int, row: dict[str, str]) -> Row:
    where = f"{path}, line {line}"
    verdict = row["verdict"].lower()
    if verdict not in Vote.Verdict.values:
        raise UserError(f"{where}: the verdict is {row['verdict']!r}, but must be accept or reject.")
    for column, longest in ("subject", LONGEST_TERM), ("object", LONGEST_TERM), ("annotator", LONGEST_NAME):
        if len(row[column]) > longest:
            raise UserError(f"{where}: the {column} is longer than {longest} characters.")
    return Row(line, (row["subject"], relation_named(row["relation"], where), row["object"]), row["annotator"], verdict)


def _refuse_contradictions(path: Path, rows: list[Row]) -> None:
    first: dict[tuple[Names, str], Row] = {}
    for row in rows:
        earlier = first.setdefault((row.claim, row.annotator.casefold()), row)
        if earlier.verdict != row.verdict:
            raise UserError(
                f"{path}, line {row.line}: {row.annotator} gave this triple the opposite verdict on line "
                f"{earlier.line}. Keep one of the two."
            )


def _person(name: str, result: Imported) -> int:
    user = User.objects.filter(username__iexact=User.normalize_username(name)).first()
    result.new_people += user is None
    return (user or add_user(name, password=None)).pk


def _triples(claims: list[Names], result: Imported) -> dict[Names, int]:
    """Most are found at once by their terms. The rest are looked for one by one, and then made."""
    terms = lookup.terms_found(_names(claims))
    by_terms = {claim: (terms.get(claim[0], 0), claim[1], terms.get(claim[2], 0)) for claim in claims}
    stored = find_triples(set(by_terms.values()))
    found = {claim: stored[ids] for claim, ids in by_terms.items() if ids in stored}
    for claim in claims:
        if claim not in found and (claim[0] in terms or claim[2] in terms) and (triple := lookup.find_triple(*claim)):
            found[claim] = triple.pk
    if missing := [claim for claim in claims if claim not in found]:
        with transaction.atomic():
            terms = lookup.terms_named(_names(missing))
            new = {claim: (terms[claim[0]], claim[1], terms[claim[2]]) for claim in missing}
            made = triples_for({ids: [] for ids in new.values()})
        result.new_triples += len(made)
        found |= {claim: made[ids] for claim, ids in new.items()}
    return found


def _names(claims: list[Names]) -> list[str]:
    return list(dict.fromkeys(name for subject, _, object in claims for name in (subject, object)))


@transaction.atomic
def _store(rows: list[tuple[int, int, Row]], result: Imported) -> None:
    triples = {triple for triple, _, _ in rows}
    shown = wordings(triples)
    earlier = Vote.objects.filter(triple__in=triples, retracted=False).values_list("triple", "annotator", "verdict")
    known = set(earlier)
    new: dict[tuple[int, int], Vote] = {}
    for triple, person, row in rows:
        if (triple, person, row.verdict) in known:
            result.known += 1
            continue
        if (triple, person) in new:  # two wordings of one triple, judged differently: the later counts
            votes.record([new.pop((triple, person))])
        known.add((triple, person, row.verdict))
        words = dict(zip(("subject_text", "relation", "object_text"), row.claim, strict=True))
        fields = {**shown[triple], **words, "sentence": "", "page_title": ""}
        new[triple, person] = Vote(annotator_id=person, verdict=row.verdict, purpose=Vote.Purpose.IMPORT, **fields)
        result.added += 1
    votes.record(list(new.values()))
