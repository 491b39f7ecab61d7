"""The part of the ontology that is about some classes. The tree, the queue and exports follow a saved one."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from relations.core.choice import workspace_core
from relations.language.spelling import plain_key
from relations.lib.bulk import listed
from relations.lib.errors import UserError
from relations.models import Setting, Term, Triple
from relations.ontology.walking import above, below, ids_in
from relations.terms.lookup import find_term
from relations.terms.storing import surviving
from relations.terms.triples import ends_of

SETTING = "scope"
MOST_CLASSES = 100


def saved_scope() -> tuple[int, ...]:
    """Its classes. With none, everything is in scope."""
    return tuple(sorted(set(map(surviving, Setting.read(SETTING, [])))))


def scope_classes() -> QuerySet[Term]:
    return Term.objects.filter(pk__in=saved_scope()).order_by("label")


def class_named(name: str) -> Term | None:
    """A synonym in the core stands for its concept."""
    concept = workspace_core().by_name.get(plain_key(name))
    return find_term(concept.label if concept else name)


def classes_named(names: Iterable[str]) -> list[Term]:
    classes = {}
    if len(names := list(names)) > MOST_CLASSES:
        raise UserError(f"Choose at most {MOST_CLASSES} classes, not {len(names):,}.")
    for name in names:
        if not (term := class_named(name)):
            raise UserError(f"No term is called “{name}”, so nothing is under it.")
        classes[term.pk] = term
    return list(classes.values())


def about(classes: Collection[int], accepted: QuerySet[Triple]) -> Q:
    """The triples that say something of these classes or what is under them, would add to them, or name a maker."""
    members = below(classes, accepted.filter(relation="isa"))
    return Q(subject__in=members) | Q(relation__in=("isa", "produces"), object__in=members)


def part_under(classes: Collection[int], accepted: QuerySet[Triple]) -> QuerySet[Triple]:
    """The facts about these classes, and what each term that they name is."""
    facts = accepted.filter(about(classes, accepted))
    named = ids_in(above(ends_of(facts).union(classes), accepted.filter(relation="isa")))
    return accepted.filter(Q(pk__in=facts.values("pk")) | Q(relation="isa", subject__in=listed(named)))
