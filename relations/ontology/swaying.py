"""Which placements hang on a verdict, and so would give it away."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, QuerySet

from relations.core.choice import workspace_core
from relations.core.concepts import Core
from relations.lib.bulk import among
from relations.lib.prepared import prepared
from relations.models import Term, Triple
from relations.models.triples import IN_ONTOLOGY, MACHINE_STATUSES, status_in
from relations.ontology.children import SAID, STATED, is_in_use
from relations.terms.triples import ends_of
from relations.values.vocabulary import BACKBONE


def placed_through(triples: Collection[int], fixes: Collection[int] = ()) -> dict[int, bool]:
    """The links that a verdict on these triples could make or withdraw, and whether a page states each one too.

    Of `fixes`, only the links that depend on them count: to hide more would point at their terms.
    """
    chosen, core = among(Triple.objects.all(), "pk", triples), workspace_core()
    ends, swayed, found = ends_of(chosen), _swayed_by(chosen, core), dict[int, bool]()
    terms = ends | ends_of(among(Triple.objects.all(), "pk", fixes))
    while True:
        in_use = is_in_use(bool(core), but_for=[*triples, *fixes, *found])
        steady = set(among(Term.objects.filter(in_use), "pk", terms - swayed).values_list("pk", flat=True))
        # A weak link comes and goes with a term's children, even if other facts keep the term in use.
        new = {
            pk: (parent, bool(is_stated))
            for pk, child, parent, status, is_stated in _machine_links(terms)
            if pk not in found and (child not in steady or (child in ends and status not in IN_ONTOLOGY))
        }
        if not new:
            return found
        found |= {pk: is_stated for pk, (_, is_stated) in new.items()}
        terms |= {parent for parent, _ in new.values()}


def _swayed_by(triples: QuerySet[Triple], core: Core) -> set[int]:
    """A name is placed by what is said of it, and a wording by whether anything is one, or serves it."""
    telling = triples.filter(relation__in=("isa", "produces"), subject__kind=Term.Kind.INDIVIDUAL)
    alike = STATED.filter(object=OuterRef("object"), relation=OuterRef("relation")).exclude(pk__in=triples)
    lone = triples.filter(~Exists(alike), object__kind=Term.Kind.CLASS)
    wordings = (pk for pk, key in lone.values_list("object", "object__key") if key not in core.by_key)
    return {*telling.values_list("subject", flat=True), *wordings}


@prepared
def _machine_links(terms: Collection[int]) -> QuerySet:
    links = Triple.objects.filter(status_in(*MACHINE_STATUSES), subject__in=terms, lane=BACKBONE)
    return links.values_list("pk", "subject", "object", "status", Exists(SAID))
