"""Terms and triples for other programs, in the order of their ids and a page at a time."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet

from relations.models import Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY, WITHDRAWN
from relations.rdf.metadata import inherited_iris, stored_metadata
from relations.terms.ranking import Shown, best_first
from relations.values import records
from relations.vocabulary import reads_as
from review.queue.blindness import Viewer

MOST_STATEMENTS = 5
STATUSES = {
    "ontology": ("In the ontology", Q(status__in=IN_ONTOLOGY)),
    **{status.value: (status.label, Q(status=status)) for status in Status},
    "sent_back": ("Sent back", Q(status=Status.QUEUED, sent_back=True)),
    "held": ("Held by a check", Q(status=Status.QUEUED) & ~Q(hold="")),
    "withdrawn": ("Withdrawn", WITHDRAWN),
}


def of_status(status: str, disguises: Mapping[int, Status] | None = None) -> QuerySet[Triple]:
    """With none, all that are not withdrawn. A triple in `disguises` counts as having the status given there."""
    listed = Triple.objects.all() if status == "withdrawn" else Triple.objects.exclude(WITHDRAWN)
    if not status:
        return listed
    disguises, wanted = disguises or {}, IN_ONTOLOGY if status == "ontology" else (status,)
    seeming = [pk for pk, shown in disguises.items() if shown in wanted]
    return listed.filter(STATUSES[status][1] & ~Q(pk__in=disguises) | Q(pk__in=seeming))


def page_of(rows: QuerySet, after: int, limit: int) -> QuerySet:
    """By id and not by position, so that none is skipped when a verdict takes another out of the list."""
    return rows.filter(pk__gt=after).order_by("pk")[:limit]


def term_records(terms: QuerySet[Term]) -> list[records.Term]:
    base_iri, inherited = stored_metadata().base_iri, inherited_iris()
    return [
        records.Term(
            it.pk,
            it.label,
            it.imported_iri or inherited.get(it.pk) or base_iri + it.slug,
            it.kind,
            it.aliases,
            it.definition,
            it.url,
        )
        for it in terms
    ]


def triple_records(triples: QuerySet[Triple], viewer: Viewer | None) -> list[records.Triple]:
    """With no viewer, as on the command line, nothing is kept back."""
    ends = ("subject", "subject__label", "relation", "object", "object__label")
    rows = list(triples.values_list("pk", *ends, "status", "score", "lane", named=True))
    evidence = (viewer.evidence if viewer else best_first)([row.pk for row in rows])
    return [
        records.Triple(
            id=row.pk,
            subject=row.subject__label,
            relation=row.relation,
            object=row.object__label,
            subject_id=row.subject,
            object_id=row.object,
            text=f"{row.subject__label} {reads_as(row.relation, row.object__label)} {row.object__label}",
            status=viewer.status_of(row).value if viewer else row.status,
            score=row.score if row.lane and (not viewer or viewer.sees_workings(row)) else None,
            evidence=_statements(evidence[row.pk]),
        )
        for row in rows
    ]


def _statements(rows: list[Shown]) -> list[records.Statement]:
    shown = (row for row in rows if row.sentence)
    stated = dict.fromkeys((row.document__title or "", row.document__url or "", row.sentence) for row in shown)
    return [records.Statement(*each) for each in stated][:MOST_STATEMENTS]
