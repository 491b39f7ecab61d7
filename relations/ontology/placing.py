"""Where each term belongs: under the closest term that its name ends with, and under the core's concepts."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Q, QuerySet

from relations.core.concepts import NOTHING, Concepts, Core
from relations.core.recognising import Recogniser, recogniser_of
from relations.language.spelling import fold, plain_key
from relations.lib.prepared import prepared
from relations.models import Term
from relations.ontology.children import Child, Parent, needing_a_place
from relations.ontology.guessing import kinds_of
from relations.ontology.modifiers import by_their_modifiers
from relations.terms.parents import SCORES, WEAK_GROUPS, group_of, shorter_names
from relations.terms.senses import Sense, Use
from relations.terms.storing import find_terms, make_terms

CLASSES = Term.objects.filter(kind=Term.Kind.CLASS, blocked=False, is_purpose=False)
POSSIBLE_PARENTS = CLASSES.filter(Q(established=True) | ~Q(imported_iri="") | ~Q(label__contains=" "))


class Placement(NamedTuple):
    child: int
    parent: int
    child_label: str
    parent_label: str
    score: float


def placements_of(terms: Collection[int], core: Core) -> set[Placement]:
    parents = parents_of(needing_a_place(terms, core), core)
    names = {plain_key(name): name for name in sorted({name for some in parents.values() for name, _ in some})}
    ids = find_terms(names)
    if missing := {key: [(Sense(key, name), Use(name))] for key, name in names.items() if key not in ids}:
        ids |= make_terms(missing)
    labels = dict(_labels(ids.values()))
    links = ((child, ids[plain_key(name)], group) for child, some in parents.items() for name, group in some)
    return {
        Placement(child.pk, parent, child.label, labels[parent], SCORES[group])
        for child, parent, group in links
        if parent != child.pk and parent in labels
    }


@prepared
def _labels(terms: Collection[int]) -> QuerySet:
    return Term.objects.filter(pk__in=terms, blocked=False).values_list("pk", "label")


@prepared
def _possible_parents(terms: Collection[int]) -> QuerySet:
    return POSSIBLE_PARENTS.filter(pk__in=terms).values_list("pk")


def parents_of(children: list[Child], core: Core) -> dict[Child, list[Parent]]:
    recogniser = recogniser_of(core)
    parents = _by_their_words(children, recogniser)
    # "RDB" says nothing, so it stays where "relational database" was.
    renamed = {former: child for child in children if not parents[child] and (former := child.before_renaming())}
    parents |= {renamed[former]: some for former, some in _by_their_words(list(renamed), recogniser).items()}
    unknown = [child for child in children if core and not any(is_from_core(each) for each in parents[child])]
    for child, kinds in kinds_of([child for child in unknown if child.key not in core.by_key], recogniser).items():
        parents[child] += kinds
    for child, narrower in by_their_modifiers(children, recogniser).items():
        parents[child] = list({each.name: each for each in parents[child] + narrower}.values())
    return parents


def is_from_core(parent: Parent) -> bool:
    return parent.group in ("core", "ending", "cue")


def _by_their_words(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    concepts = recogniser.core.by_key
    shorter = _shorter_names([child for child in children if child.describes_itself and child.key not in concepts])
    return {child: _by_its_words(child, shorter.get(child, []), recogniser) for child in children}


def _by_its_words(child: Child, shorter: list[str], recogniser: Recogniser) -> list[Parent]:
    core = recogniser.core
    if concept := core.by_key.get(child.key or ""):
        return [Parent(parent, "core") for parent in concept.parents]
    concept = core.by_name.get(child.key or "") if child.kind == Term.Kind.CLASS else None
    if concept and (child.is_served or concept.label not in core.activities):
        return [Parent(concept.label, "core")]
    classes = recogniser.classes_of(child.label) if child.describes_itself and not child.is_activity else NOTHING
    above = core.closure(classes)
    # A thing is no case of the activity that it serves: a calculator is no calculation.
    is_use = child.is_served and child.kind == Term.Kind.CLASS and not (classes or child.has_members)
    parents = [Parent(label, "cue") for label in sorted(recogniser.purposes_of(child.label) if is_use else ())]
    # "Machine tool" ends as "tool" does, but is not under the same concepts.
    fitting = (name for name in shorter if _fits(core.closure(recogniser.classes_of(name)), above, name))
    if (name := next(fitting, "")) and not (parents and " " not in name) and plain_key(name) not in core.by_name:
        group = group_of(child.label, name)
        # A weak link is worth a person's time only if it would join a branch to the tree.
        if group not in WEAK_GROUPS or (child.has_children and not classes):
            parents.append(Parent(name, group))
    return parents + [Parent(label, "ending") for label in sorted(classes)]


def _fits(its_concepts: Concepts, own_concepts: Concepts, name: str) -> bool:
    """Under a concept, a bare head adds nothing."""
    return its_concepts <= own_concepts and (not own_concepts or (bool(its_concepts) and " " in name))


def _shorter_names(children: list[Child]) -> dict[Child, list[str]]:
    """The names that each one's ends with and that can be a parent, longest first."""
    options = {child: list(shorter_names(child.label)) for child in children if " " in child.label}
    ids = find_terms({plain_key(name) for names in options.values() for name in names})
    possible = {pk for (pk,) in _possible_parents(ids.values())}

    def can_be_parent(name: str) -> bool:
        """A bare head needs no term of its own yet."""
        return ids[plain_key(name)] in possible if plain_key(name) in ids else " " not in name

    return {
        child: [name for name in names if can_be_parent(name) and fold(name) != fold(child.label)]
        for child, names in options.items()
    }
