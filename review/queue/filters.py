from dataclasses import dataclass

from django.db.models import Q, QuerySet

from relations.models import Evidence, Triple


@dataclass(frozen=True)
class Filter:
    """The part of the queue that a person has chosen to work on."""

    relation: str = ""
    category: str = ""
    term: int | None = None

    def __bool__(self) -> bool:
        return bool(self.relation or self.category or self.term is not None)

    def triples(self) -> QuerySet[Triple]:
        triples = Triple.objects.all()
        if self.relation:
            triples = triples.filter(relation=self.relation)
        if self.category:
            stated = Evidence.objects.filter(page__categories__name=self.category)
            triples = triples.filter(pk__in=stated.values("triple"))
        if self.term is not None:
            # A subquery, or SQLite would walk the whole queue in score order to find a term's few triples.
            own = Triple.objects.filter(Q(subject=self.term) | Q(object=self.term))
            triples = triples.filter(pk__in=own.values("pk"))
        return triples
