"""Verdicts made elsewhere, added as their annotators' independent votes."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from relations.language.spelling import LONGEST_TERM
from relations.lib.batches import batches
from relations.lib.deadlocks import transactional
from relations.lib.errors import UserError
from relations.lib.locks import terms_lock
from relations.lib.tables import read_rows
from relations.terms import lookup
from relations.terms.triples import find_triples, triples_for
from relations.vocabulary import relation_named
from review.accounts.people import add_user, user_named
from review.decisions import votes
from review.decisions.updating import update
from review.decisions.wording import labels_of, wordings
from review.models import Vote

COLUMNS = ("subject", "relation", "object", "annotator", "verdict")
LONGEST_NAME = 150
VOTES_A_TRANSACTION = 500
Names = tuple[str, str, str]
Meant = int | tuple[int | str, str, int | str]  # a stored triple, or else its terms' ids or future keys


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
    result = Imported()
    person = cache(lambda name: _person(name, result))
    with terms_lock():
        meanings = _meanings(list(dict.fromkeys(row.claim for row in rows)))
        for some in batches(_each_verdict_once(path, rows, meanings), VOTES_A_TRANSACTION):
            triples = _triples({row.claim: meanings[row.claim] for row in some}, result)
            result.added += _store([(triples[row.claim], person(row.annotator), row) for row in some])
        update()
    result.known = len(rows) - result.added
    return result


def import_verdicts(verdicts: Mapping[int, str], annotator: str) -> int:
    """One person's, by triple id. Returns how many votes that added."""
    name = User.normalize_username(annotator.strip())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UserError(f"An annotator needs a name of up to {LONGEST_NAME} printable characters.")
    ids = [pk for pk in verdicts if isinstance(pk, int)]
    claims = {each.pk: each[1:] for each in labels_of(ids)}
    for unknown in verdicts.keys() - claims.keys():
        raise UserError(f"There is no triple with the id {unknown!r}.")
    person = _person(name, Imported()) if verdicts else 0
    rows = ((pk, person, Row(0, claims[pk], name, verdict)) for pk, verdict in verdicts.items())
    return sum(map(_store, batches(rows, VOTES_A_TRANSACTION)))


def _checked(path: Path, line: int, row: dict[str, str]) -> Row:
    where = f"{path}, line {line}"
    verdict = row["verdict"].lower()
    if verdict not in Vote.Verdict.values:
        raise UserError(f"{where}: the verdict is {row['verdict']!r}, but must be accept or reject.")
    row["annotator"] = User.normalize_username(row["annotator"])  # which can lengthen it
    for column, longest in ("subject", LONGEST_TERM), ("object", LONGEST_TERM), ("annotator", LONGEST_NAME):
        if len(row[column]) > longest:
            raise UserError(f"{where}: the {column} is longer than {longest} characters.")
    return Row(line, (row["subject"], relation_named(row["relation"], where), row["object"]), row["annotator"], verdict)


def _each_verdict_once(path: Path, rows: list[Row], meanings: Mapping[Names, Meant]) -> list[Row]:
    first: dict[tuple[Meant, str], Row] = {}
    for row in rows:
        earlier = first.setdefault((meanings[row.claim], row.annotator.casefold()), row)
        if earlier.verdict != row.verdict:
            raise UserError(
                f"{path}, line {row.line}: {row.annotator} gave this triple the opposite verdict on line "
                f"{earlier.line}. Keep one of the two."
            )
    return list(first.values())


def _person(name: str, result: Imported) -> int:
    user = user_named(name)
    result.new_people += user is None
    return (user or add_user(name, password=None)).pk


def _meanings(claims: list[Names]) -> dict[Names, Meant]:
    """Most are found at once by their terms, and the rest are looked for one by one. It stores nothing."""
    meanings: dict[Names, Meant] = {}
    for some in batches(claims, VOTES_A_TRANSACTION):
        terms = lookup.terms_meant(_names(some))
        ends = {(s, relation, o): (terms[s], relation, terms[o]) for s, relation, o in some}
        stored = find_triples({(s, r, o) for s, r, o in ends.values() if isinstance(s, int) and isinstance(o, int)})
        meanings |= {claim: _stored_triple(claim, ends[claim], stored) or ends[claim] for claim in some}
    return meanings


def _stored_triple(claim: Names, ends: tuple[int | str, str, int | str], stored: Mapping[Any, int]) -> int | None:
    if ends in stored or not any(isinstance(end, int) for end in ends):
        return stored.get(ends)
    triple = lookup.find_triple(*claim)
    return triple.pk if triple else None


def _triples(meanings: Mapping[Names, Meant], result: Imported) -> dict[Names, int]:
    found = {claim: meant for claim, meant in meanings.items() if isinstance(meant, int)}
    if missing := [claim for claim in meanings if claim not in found]:
        with transaction.atomic():
            terms = lookup.terms_named(_names(missing))
            new = {(s, relation, o): (terms[s], relation, terms[o]) for s, relation, o in missing}
            result.new_triples += len(set(new.values()) - find_triples(set(new.values())).keys())
            made = triples_for({ids: [] for ids in new.values()})
        found |= {claim: made[ids] for claim, ids in new.items()}
    return found


def _names(claims: list[Names]) -> list[str]:
    return list(dict.fromkeys(name for subject, _, object in claims for name in (subject, object)))


@transactional
def _store(rows: list[tuple[int, int, Row]]) -> int:
    """Returns how many votes it added. A row adds none if it repeats its person's latest verdict."""
    triples = {triple for triple, _, _ in rows}
    shown = wordings(triples)
    earlier = Vote.objects.filter(triple__in=triples, retracted=False).order_by("current", "pk")
    latest = {
        (vote.triple, vote.annotator): vote.verdict
        for vote in earlier.values_list("triple", "annotator", "verdict", named=True)
    }
    new = {}
    for triple, person, row in rows:
        if latest.get((triple, person)) != row.verdict:
            words = dict(zip(("subject_text", "relation", "object_text"), row.claim, strict=True))
            fields = {**shown[triple], **words, "sentence": "", "page_title": ""}
            new[triple, person] = Vote(annotator_id=person, verdict=row.verdict, purpose=Vote.Purpose.IMPORT, **fields)
    votes.record(list(new.values()))
    return len(new)
