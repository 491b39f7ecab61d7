"""Renames, merges and splits that outlast later builds. The caller holds `terms_lock`, and moves the votes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from relations.language.spelling import LONGEST_KEY
from relations.lib.bulk import among, update_rows
from relations.lib.errors import UserError
from relations.models import Evidence, Meaning, Origin, Pin, Term, Triple
from relations.terms.describing import describe_again
from relations.terms.names import add_names
from relations.terms.resolve import attach
from relations.terms.senses import Sense, Use
from relations.terms.storing import make_terms, replace_families
from relations.terms.triples import Claim, ends_of, triples_for


class Move(NamedTuple):
    """Evidence that has gone from one triple to another."""

    old: int
    new: int
    evidence: list[int]


@transaction.atomic
def rename(term: Term, label: str) -> None:
    """The old name stays as an alias, and later mentions of either go to the term."""
    label = _checked(label)
    earlier, term.label, term.edited = term.label, label, sorted({*term.edited, "label"})
    term.save(update_fields=["label", "edited"])
    term.absorbed.filter(key=None, label=earlier).update(label=label)  # what is left of an undone split
    own = Meaning.objects.filter(key=term.key, source=Meaning.Source.PERSON)
    if (renamed_back := own.filter(name=label, full_name=earlier)).exists():
        renamed_back.delete()
        own.filter(name=earlier).delete()
    else:
        add_names([(term, earlier), (term, label)])
    _describe(term)


@transaction.atomic
def merge(loser: Term, winner: Term) -> list[Move]:
    if loser.pk == winner.pk:
        raise UserError("A term cannot be merged with itself.")
    if gone := Term.objects.filter(pk__in=[loser.pk, winner.pk], merged_into__isnull=False).first():
        raise UserError(f"“{gone}” has already been merged into “{gone.merged_into}”.")
    loser.merged_into = winner
    loser.save(update_fields=["merged_into"])
    triples = Triple.objects.filter(Q(subject=loser) | Q(object=loser))
    evidence: dict[int, list[int]] = {pk: [] for pk in triples.values_list("pk", flat=True)}
    for pk, triple in Evidence.objects.filter(triple__in=triples).values_list("pk", "triple"):
        evidence[triple].append(pk)
    moves = _move(evidence, loser.pk, winner.pk)
    _describe(winner)
    return moves


@transaction.atomic
def unmerge(loser: Term, moves: Iterable[Sequence[Any]], latest: int = 0) -> list[Move]:
    """Returns the moves that undo the merge, with those of evidence that has come since under the loser's names."""
    winner = Term.objects.get(absorbed=loser)
    loser.merged_into = None
    loser.save(update_fields=["merged_into"])
    return _move_back(moves, winner, latest)


@transaction.atomic
def split(term: Term, evidence: Collection[int], label: str) -> tuple[Term, list[Move]]:
    """Gives the chosen evidence to a new term. On its documents, the same words will mean the new term from now on."""
    label = _checked(label)
    chosen = list(_evidence_of(term).filter(pk__in=evidence).select_related("triple"))
    if not chosen:
        raise UserError(f"Choose at least one sentence that does not mean “{term}”.")
    keys = (f"{label.casefold()}|split from {term.slug}|{number}" for number in count())
    key = next(key for key in keys if not Term.objects.filter(key=key).exists())
    new = Term.objects.get(pk=make_terms({key: [(Sense(key, label), Use(label))]})[key])
    new.label, new.edited = label, ["label"]
    new.save(update_fields=["label", "edited"])
    by_triple = defaultdict(list)
    for each in chosen:
        assert each.triple is not None
        by_triple[each.triple.pk].append(each.pk)
        if each.document_id:
            text = each.subject_text if each.triple.subject_id == term.pk else each.object_text
            Pin.objects.update_or_create(document_id=each.document_id, text=text, defaults={"term": new})
    moves = _move(by_triple, term.pk, new.pk)
    _describe(term, new)
    return new, moves


@transaction.atomic
def unsplit(new: Term, moves: Iterable[Sequence[Any]], latest: int = 0) -> list[Move]:
    new.pins.all().delete()
    return _move_back(moves, new, latest)


def latest_evidence() -> int:
    return Evidence.objects.aggregate(latest=Max("pk", default=0))["latest"]


def _checked(label: str) -> str:
    label = " ".join(label.split())
    if not 0 < len(label) <= LONGEST_KEY:
        raise UserError(f"A label needs between 1 and {LONGEST_KEY} characters.")
    return label


def _evidence_of(term: Term) -> QuerySet[Evidence]:
    return Evidence.objects.filter(triple__in=Triple.objects.filter(Q(subject=term) | Q(object=term)))


def _move(evidence: Mapping[int, list[int]], old: int, new: int) -> list[Move]:
    """`evidence` is keyed by triple. Each piece goes to the triple that has the term `new` in place of `old`."""
    rows = among(Triple.objects.values_list("pk", "subject", "relation", "object"), "pk", evidence)
    claims: dict[int, Claim] = {pk: (new if s == old else s, r, new if o == old else o) for pk, s, r, o in rows}
    triples = triples_for(dict.fromkeys(claims.values(), ()))
    moves = [Move(pk, triples[claim], evidence[pk]) for pk, claim in sorted(claims.items())]
    _apply(moves)
    return moves


def _apply(moves: list[Move]) -> None:
    update_rows(Evidence, ["triple"], [(move.new, pk) for move in moves for pk in move.evidence])
    among(Triple.objects.all(), "pk", {pk for move in moves for pk in move[:2]}).update(outdated=True)


def _move_back(moves: Iterable[Sequence[Any]], holder: Term, latest: int) -> list[Move]:
    """`latest` is what `latest_evidence` gave at the change, where that is known."""
    back = [Move(new, old, evidence) for old, new, evidence in moves]
    _apply(back)
    returned = {pk for move in back for pk in move.evidence}
    # Only what was stored after the change can have been read by it.
    later = _evidence_of(holder).filter(origin=Origin.TEXT, pk__gt=max([latest, *returned]))
    before = dict(later.values_list("pk", "triple"))
    strays = defaultdict(list)
    for pk, triple in attach(Evidence.objects.filter(pk__in=before)).items() if before else ():
        if triple != before[pk]:
            strays[before[pk], triple].append(pk)
    back += [Move(old, new, evidence) for (old, new), evidence in strays.items()]
    _apply(back)
    describe_again({holder.pk, *ends_of(among(Triple.objects.all(), "pk", {move.new for move in back}))})
    return back


def _describe(*terms: Term) -> None:
    describe_again([term.pk for term in terms])
    for term in terms:
        term.refresh_from_db()
    replace_families(term.family for term in terms)
