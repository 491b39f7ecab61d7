"""What the ontology says about one term."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from ontology_builder.services.history import listed
from ontology_builder.web.browse.picture import Neighbour, Picture, fair_share, side_by_side, stacked
from relations.lib.bulk import among
from relations.models import Evidence, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY, PEOPLE_STATUSES
from relations.ontology.tree import best_parents_first
from relations.vocabulary import reads_as, wordings
from review.curation.terms import triples_of
from review.models import Action, Change, Vote
from review.queue.blindness import Viewer

MOST_IN_A_GROUP = 15
MOST_EVENTS = 20
SIDES = ("subject", "object")
AS_OBJECT = {
    "isa": "Kinds and examples",
    "usedFor": "Things used for it",
    "produces": "Produced by",
    "provides": "Provided by",
}


class Group(NamedTuple):
    """A term's facts in one relation, with the term on one side."""

    side: str
    relation: str
    heading: str
    size: int
    rows: list[dict]


def with_terms(triples: QuerySet[Triple]) -> QuerySet[Triple]:
    return triples.select_related("subject", "object")


def in_order(ids: Collection[int]) -> list[Triple]:
    """Sorting ids alone and then fetching the few that are shown is much quicker than sorting whole rows."""
    triples = with_terms(Triple.objects.all()).in_bulk(ids)
    return [triples[pk] for pk in ids]


def fact_groups(term: Term, viewer: Viewer) -> list[Group]:
    # Statuses are sorted out here, since SQLite would read the index of all accepted triples instead of the term's.
    stated = triples_of(term).order_by("-score", "pk").values_list("pk", "subject", "relation", "status")
    ids: dict[tuple[str, str], list[int]] = {(side, relation): [] for side in SIDES for relation in wordings()}
    for pk, subject, relation, status in stated:
        if status in IN_ONTOLOGY and pk not in viewer.veiled:
            ids["subject" if subject == term.pk else "object", relation].append(pk)
    ids["subject", "isa"] = [
        link.pk for link in best_parents_first(among(Triple.objects.all(), "pk", ids["subject", "isa"]))
    ]
    return [
        Group(side, relation, _heading(side, relation), len(some), with_evidence(viewer, some[:MOST_IN_A_GROUP]))
        for (side, relation), some in ids.items()
        if some
    ]


def _heading(side: str, relation: str) -> str:
    words = reads_as(relation)
    return words[0].upper() + words[1:] if side == "subject" else AS_OBJECT.get(relation, f"What {words} it")


def with_evidence(viewer: Viewer, ids: list[int]) -> list[dict]:
    """The viewer's rows, each with its triple's best sentence and how many more there are."""
    quoted = {triple: [row.pk for row in rows if row.sentence] for triple, rows in viewer.evidence(ids).items()}
    stated = {triple: some for triple, some in quoted.items() if some}
    sentences = Evidence.objects.select_related("document").in_bulk([some[0] for some in stated.values()])
    best = {triple: {"evidence": sentences[some[0]], "others": len(some) - 1} for triple, some in stated.items()}
    return [row | best.get(row["triple"].pk, {}) for row in viewer.rows(in_order(ids))]


def waiting(term: Term, viewer: Viewer) -> int:
    statuses = triples_of(term).values_list("pk", "status", named=True)
    return sum(viewer.status_of(each) == Status.QUEUED for each in statuses if each.pk not in viewer.hidden)


def pictures_of(term: Term, groups: list[Group]) -> dict[str, Picture]:
    """One for wide screens and one for narrow ones."""

    def side(own: str, other: str) -> list[Neighbour]:
        return fair_share(
            [
                [_neighbour(getattr(row["triple"], other), reads_as(group.relation)) for row in group.rows]
                for group in groups
                if group.side == own
            ]
        )

    around = _neighbour(term), side("object", "subject"), side("subject", "object")
    return {"wide": side_by_side(*around), "tall": stacked(*around)}


def _neighbour(term: Term, link: str = "") -> Neighbour:
    return Neighbour(term.pk, term.label, term.kind, link)


def history_of(term: Term, viewer: Viewer) -> list[Change | Vote]:
    """The latest changes to the term and verdicts on its triples, newest first."""
    changes = listed(Change.objects.filter(Q(term=term) | Q(other_term=term)))
    changes = changes.exclude(triple__in=viewer.disguises)
    if not viewer.is_admin:
        # Why a fact was sent back would sway whoever judges it next.
        changes = changes.filter(Q(triple=None) | Q(triple__status__in=PEOPLE_STATUSES))
    votes = Vote.objects.filter(triple__in=triples_of(term), current=True).exclude(triple__in=viewer.disguises)
    verdicts = votes.exclude(purpose=Vote.Purpose.BULK).select_related("annotator").order_by("-created")
    recent = list(changes[:MOST_EVENTS])
    # A ruling made from these pages is both a change and a vote.
    ruled = {(each.triple_id, each.user_id) for each in recent if each.action == Action.DECIDE}
    cast = [vote for vote in verdicts[:MOST_EVENTS] if (vote.triple_id, vote.annotator_id) not in ruled]
    events: list[Change | Vote] = [*recent, *cast]
    return sorted(events, key=lambda event: event.created, reverse=True)[:MOST_EVENTS]
