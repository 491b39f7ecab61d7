"""The terms that are likely to be in the ontology, and so need a place."""

import json
from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from typing import NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from relations.core.concepts import Core
from relations.language.spelling import head_of, is_capitalised, plain_key
from relations.lib.bulk import listed
from relations.lib.prepared import prepared
from relations.models import Evidence, Origin, Status, Term, Triple
from relations.terms.labels import LIKELY
from relations.values.documents import topic_name
from relations.values.vocabulary import BACKBONE

IS_LIKELY = Q(Q(score__gte=LIKELY) | Q(clears=True), ~Q(status=Status.REJECTED), doubt="") | Q(status=Status.ACCEPTED)
FACTS = Triple.objects.filter(IS_LIKELY, withdrawn="", known_from="")
SAID = Evidence.objects.filter(triple=OuterRef("pk")).exclude(origin=Origin.NAMES)
# A triple that owes its score to a placement must not keep that placement alive.
STATED = FACTS.filter(
    Exists(SAID.filter(score__gte=LIKELY))
    | (Exists(SAID) & (~Q(lane=BACKBONE) | Q(clears=True) | Q(status=Status.ACCEPTED)))
)


@dataclass(frozen=True, slots=True, eq=False)
class Child:
    pk: int
    key: str | None
    label: str
    kind: str
    is_purpose: bool
    title: str
    document: int | None
    definition: str
    has_children: bool
    has_members: bool  # a page says that something is one
    is_served: bool  # something is used for it, or provides it
    _: KW_ONLY
    aliases: list[str]
    edited: list[str]

    def before_renaming(self) -> "Child | None":
        names = (name for name in self.aliases if "label" in self.edited and plain_key(name) == self.key)
        return next((replace(self, label=name) for name in names), None)

    @property
    def is_activity(self) -> bool:
        """As "backing up data" is, which is no data."""
        return self.is_served and not self.has_children and self.label.split(" ")[0].endswith("ing")

    @property
    def describes_itself(self) -> bool:
        """A name does not say what its bearer is: Microsoft Office is no office."""
        is_name = self.kind != Term.Kind.CLASS and is_capitalised(head_of(topic_name(self.label)))
        return not self.is_purpose and not is_name and (self.kind == Term.Kind.CLASS or " " in self.label)


class Parent(NamedTuple):
    name: str
    group: str  # how it was found, which decides the link's score


def needing_a_place(terms: Collection[int], core: Core) -> list[Child]:
    return [
        Child(pk, key, *rest, aliases=json.loads(aliases), edited=json.loads(edited))
        for is_only_imported, aliases, edited, pk, key, *rest in _in_use(terms, bool(core))
        if not is_only_imported or key in core.by_key
    ]


def is_in_use(with_core: bool, but_for: Collection[int] = ()) -> Q:
    """Of a term, were it not for some triples."""
    others = ~Q(pk__in=listed(but_for)) if but_for else Q()
    named = Q(
        Exists(STATED.filter(others, subject=OuterRef("pk"))) | Exists(FACTS.filter(others, object=OuterRef("pk")))
    )
    return named | Q(document__excluded=False) if with_core else named  # its title may tell what no sentence does


@prepared
def _in_use(terms: Collection[int], with_core: bool) -> QuerySet:
    as_object, in_use = FACTS.filter(object=OuterRef("pk")), is_in_use(with_core)
    # An import places its own terms. But one that it gives no parent keeps the place that it had from us.
    has_their_parent = Exists(Triple.objects.filter(subject=OuterRef("pk"), relation="isa").exclude(known_from=""))
    rows = Term.objects.filter(in_use, Q(imported_iri="") | ~has_their_parent, blocked=False, merged_into=None)
    return rows.filter(pk__in=terms).values_list(
        ExpressionWrapper(~Q(imported_iri="") & Q(document_count=0), BooleanField()),
        Cast("aliases", TextField()),
        Cast("edited", TextField()),
        *("pk", "key", "label", "kind", "is_purpose", "title", "document", "definition"),
        Exists(as_object.filter(relation="isa")),
        Exists(STATED.filter(object=OuterRef("pk"), relation="isa")),
        Exists(as_object.filter(relation__in=("usedFor", "provides"))),
    )
