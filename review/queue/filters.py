import re
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.models import DocumentCategory, Evidence, Status, Triple
from relations.models.triples import ACCEPTED, status_in
from relations.ontology.scope import about


@dataclass(frozen=True)
class Filter:
    """The part of the queue that a person has chosen to work on."""

    relation: str = ""
    category: str = ""
    term: int | None = None
    scope: tuple[int, ...] = ()  # the saved one's classes
    chosen: tuple[int, ...] = ()  # triples that a page has shown as queued

    def __bool__(self) -> bool:
        return bool(self.relation or self.category or self.term is not None or self.chosen)

    def triples(self, *statuses: str) -> QuerySet[Triple]:
        triples = self.matching().filter(self.in_scope())
        if self.chosen and Status.QUEUED in statuses:  # one that a colleague's verdict made moot must not stand out
            statuses = (*statuses, Status.MOOT)
        if self.category or self.term is not None or self.scope or self.chosen:
            return triples.filter(status_in(*statuses))
        return triples.filter(status__in=statuses)

    def at_stake(self) -> QuerySet[Triple]:
        return self.matching().filter(self.in_scope(), stake__gt=0).filter(status_in(Status.AUTO_ACCEPTED))

    def in_scope(self) -> Q:
        return about(self.scope, ACCEPTED) if self.scope else Q()

    def within(self, rows: QuerySet) -> QuerySet:
        """The rows whose triple matches. Audits and second opinions obey the filter too, or they would stand out.

        They do not obey the scope: an audit is of a whole lane, and would never end.
        """
        return rows.filter(Exists(self.matching().filter(pk=OuterRef("triple")))) if self else rows

    def matching(self) -> QuerySet[Triple]:
        triples = Triple.objects.all()
        if self.relation:
            triples = triples.filter(relation=self.relation)
        if self.category:
            stated = Evidence.objects.filter(document__categories__name=self.category)
            triples = triples.filter(pk__in=stated.values("triple"))
        if self.term is not None:
            triples = triples.filter(Q(subject=self.term) | Q(object=self.term))
        if self.chosen:
            # One that the machine has decided could only be dealt as an audit item, which would give it away.
            triples = triples.filter(pk__in=self.chosen).exclude(
                status__in=(Status.AUTO_ACCEPTED, Status.AUTO_REJECTED)
            )
        return triples


def category_named(typed: str) -> str:
    """As a wiki's address or page would write it, in any letter case. Empty if no page is in it."""
    name = " ".join(re.sub(r"(?i)^category\s*:", "", typed.strip()).replace("_", " ").split())
    names = DocumentCategory.objects.values_list("name", flat=True)
    return names.filter(name__in=(typed, name)).first() or names.filter(name__iexact=name).first() or ""
