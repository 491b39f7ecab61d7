"""The concepts that a definition names in passing: "an open-source, cross-platform" before its "text editor"."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F, QuerySet

from relations.core.recognising import Recogniser
from relations.lib.prepared import prepared
from relations.models import Evidence, Status, Term
from relations.ontology.children import Child, Parent
from relations.terms.labels import LIKELY
from relations.values.odds import believed


def by_their_modifiers(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    """For named things, from the words that their own pages put before a likely class."""
    named = {child.pk: child for child in children if child.document and child.kind == Term.Kind.INDIVIDUAL}
    labels = defaultdict[int, set[str]](set)
    for term, sentence, start, wording, score, credence in _own_classes(named) if recogniser.core else ():
        if believed(score, credence) >= LIKELY:
            labels[term] |= recogniser.narrowed_by(sentence[:start], wording)
    return {named[term]: [Parent(label, "modifier") for label in sorted(some)] for term, some in labels.items()}


@prepared
def _own_classes(terms: Collection[int]) -> QuerySet:
    """By the statements' own scores: a triple's may be that of a placement."""
    own = Evidence.objects.filter(triple__subject__in=terms, document=F("triple__subject__document"))
    stated = own.filter(relation="isa", doubt="", object_start__gt=0, triple__withdrawn="", triple__dissent=0)
    fields = ("triple__subject", "sentence", "object_start", "object_text", "score", "triple__credence")
    return stated.exclude(triple__status=Status.REJECTED).values_list(*fields)
