from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.models import Evidence, Status, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.ontology.scope import about

ACCEPTED = Triple.objects.exclude(status__in=sorted(set(Status.values) - set(IN_ONTOLOGY)))


@dataclass(frozen=True)
class Filter:
    """The part of the queue that a person has chosen to work on."""

    relation: str = ""
    category: str = ""
    term: int | None = None
    scope: tuple[int, ...] = ()  # the saved one's classes

    def __bool__(self) -> bool:
        return bool(self.relation or self.category or self.term is not None)

    def triples(self, *statuses: str) -> QuerySet[Triple]:
        triples = self._matching().filter(about(self.scope, ACCEPTED) if self.scope else Q())
        if self.category or self.term is not None or self.scope:
            # Negated, or SQLite would walk the whole status index to find these few triples.
            return triples.exclude(status__in=sorted(set(Status.values) - set(statuses)))
        return triples.filter(status__in=statuses)

    def within(self, rows: QuerySet) -> QuerySet:
        """The rows whose triple matches. Audits and second opinions obey the filter too, or they would stand out.

        They do not obey the scope: an audit is of a whole lane, and would never end.
        """
        return rows.filter(Exists(self._matching().filter(pk=OuterRef("triple")))) if self else rows

    def _matching(self) -> QuerySet[Triple]:
        triples = Triple.objects.all()
        if self.relation:
            triples = triples.filter(relation=self.relation)
        if self.category:
            stated = Evidence.objects.filter(document__categories__name=self.category)
            triples = triples.filter(pk__in=stated.values("triple"))
        if self.term is not None:
            triples = triples.filter(Q(subject=self.term) | Q(object=self.term))
        return triples
