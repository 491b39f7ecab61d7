"""Where each term belongs: under the closest term that its name ends with, and under the core's concepts."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q

from relations.core.concepts import NOTHING, Concepts, Core
from relations.core.recognising import Recogniser, recogniser_of
from relations.language.spelling import fold, head_of, is_capitalised, plain_key
from relations.lib.bulk import among, records
from relations.models import Evidence, Origin, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.terms.labels import LIKELY
from relations.terms.parents import SCORES, WEAK_GROUPS, group_of, shorter_names
from relations.terms.senses import Sense, Use, qualifier_of
from relations.terms.storing import find_terms, make_terms
from relations.values.documents import topic_name
from relations.values.vocabulary import BACKBONE

CLASSES = Term.objects.filter(kind=Term.Kind.CLASS, blocked=False, is_purpose=False)
POSSIBLE_PARENTS = CLASSES.filter(Q(established=True) | ~Q(imported_iri="") | ~Q(label__contains=" "))
IS_LIKELY = (Q(score__gte=LIKELY, doubt="") & ~Q(status=Status.REJECTED)) | Q(status__in=IN_ONTOLOGY)
FACTS = Triple.objects.filter(IS_LIKELY, withdrawn="", known_from="")
STATED = FACTS.filter(Exists(Evidence.objects.filter(triple=OuterRef("pk")).exclude(origin=Origin.NAMES)))


class Placement(NamedTuple):
    child: int
    parent: int
    child_label: str
    parent_label: str
    score: float


class Child(NamedTuple):
    """A term that is likely to be in the ontology, and so needs a place."""

    pk: int
    key: str | None
    label: str
    kind: str
    is_purpose: bool
    title: str
    has_children: bool
    is_served: bool  # something is used for it, or provides it

    @property
    def describes_itself(self) -> bool:
        """A name does not say what its bearer is: Microsoft Office is no office."""
        is_name = self.kind != Term.Kind.CLASS and is_capitalised(head_of(topic_name(self.label)))
        return not self.is_purpose and not is_name and (self.kind == Term.Kind.CLASS or " " in self.label)


class Parent(NamedTuple):
    name: str
    group: str  # how it was found, which decides the link's score


def placements_of(terms: Collection[int], core: Core) -> set[Placement]:
    parents = parents_of(_needing_a_place(terms, core), core)
    names = {plain_key(name): name for name in sorted({name for some in parents.values() for name, _ in some})}
    ids = find_terms(names)
    if missing := {key: [(Sense(key, name), Use(name))] for key, name in names.items() if key not in ids}:
        ids |= make_terms(missing)
    labels = dict(among(Term.objects.filter(blocked=False).values_list("pk", "label"), "pk", ids.values()))
    links = ((child, ids[plain_key(name)], group) for child, some in parents.items() for name, group in some)
    return {
        Placement(child.pk, parent, child.label, labels[parent], SCORES[group])
        for child, parent, group in links
        if parent != child.pk and parent in labels
    }


def parents_of(children: list[Child], core: Core) -> dict[Child, list[Parent]]:
    recogniser = recogniser_of(core)
    shorter = _shorter_names([child for child in children if child.describes_itself and child.key not in core.by_key])
    parents = {child: _by_its_words(child, shorter.get(child, []), recogniser) for child in children}
    unknown = [child for child in children if core and not any(is_from_core(each) for each in parents[child])]
    for child, kinds in kinds_of([child for child in unknown if child.key not in core.by_key], recogniser).items():
        parents[child] += kinds
    return parents


def is_from_core(parent: Parent) -> bool:
    return parent.group in ("core", "ending", "cue")


def _by_its_words(child: Child, shorter: list[str], recogniser: Recogniser) -> list[Parent]:
    core = recogniser.core
    if concept := core.by_key.get(child.key or ""):
        return [Parent(parent, "core") for parent in concept.parents]
    if child.kind == Term.Kind.CLASS and (concept := core.by_name.get(child.key or "")):
        return [Parent(concept.label, "core")]
    classes = recogniser.classes_of(child.label) if child.describes_itself else NOTHING
    above = core.closure(classes)
    purposes = recogniser.purposes_of(child.label) if child.is_served and child.kind == Term.Kind.CLASS else NOTHING
    parents = [Parent(label, "cue") for label in sorted(purposes) if not core.clashes(above | core.closure([label]))]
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
    possible = set(among(POSSIBLE_PARENTS.values_list("pk", flat=True), "pk", ids.values()))

    def can_be_parent(name: str) -> bool:
        """A bare head needs no term of its own yet."""
        return ids[plain_key(name)] in possible if plain_key(name) in ids else " " not in name

    return {
        child: [name for name in names if can_be_parent(name) and fold(name) != fold(child.label)]
        for child, names in options.items()
    }


def _needing_a_place(terms: Collection[int], core: Core) -> list[Child]:
    as_object = FACTS.filter(object=OuterRef("pk"))
    in_use = Exists(STATED.filter(subject=OuterRef("pk"))) | Exists(as_object)
    rows = Term.objects.filter(in_use, blocked=False, imported_iri="", merged_into=None).annotate(
        has_children=Exists(as_object.filter(relation="isa")),
        is_served=Exists(as_object.filter(relation__in=("usedFor", "provides"))),
    )
    return list(records(Child, among(rows, "pk", terms)))


def kinds_of(children: list[Child], recogniser: Recogniser) -> dict[Child, list[Parent]]:
    """For terms whose own words name no concept: by their title's qualifier, by hints, or by what they do."""
    core, ids = recogniser.core, [child.pk for child in children]
    said: dict[int, list[tuple[str, float]]] = defaultdict(list)
    stated = Triple.objects.filter(relation="isa", withdrawn="").exclude(status=Status.REJECTED).exclude(lane=BACKBONE)
    for subject, wording, score, is_likely in among(stated, "subject", ids).values_list(
        "subject", "object__label", "score", ExpressionWrapper(IS_LIKELY, BooleanField())
    ):
        said[subject].append((wording, 1 if is_likely else score))
    made = STATED.filter(relation="produces", object__kind=Term.Kind.INDIVIDUAL)
    makers = set(among(made.values_list("subject", flat=True), "subject", ids))
    agents = [Parent(label, "maker") for label, concept in core.concepts.items() if concept.makes]
    kinds = {}
    for child in children:
        wordings = said[child.pk]
        if by_title := recogniser.classes_of(qualifier_of(child.title)) if child.kind != Term.Kind.CLASS else NOTHING:
            kinds[child] = [Parent(label, "title") for label in sorted(by_title)]
        elif not any(weight == 1 and recogniser.classes_of(wording) for wording, weight in wordings):
            hinted = [Parent(label, "hint") for label in sorted(_likeliest_hint(wordings, recogniser))]
            is_maker = child.pk in makers and child.kind == Term.Kind.INDIVIDUAL
            kinds[child] = hinted or (agents if is_maker else [])
    return kinds


def _likeliest_hint(wordings: list[tuple[str, float]], recogniser: Recogniser) -> Concepts:
    """The less likely statements break a tie between the meanings of "platform"."""
    core = recogniser.core
    hinted = [each for wording, weight in wordings if weight == 1 for each in recogniser.hinted_by(wording)]
    others = [(core.closure(recogniser.classes_of(wording)), weight) for wording, weight in wordings]
    votes = [(core.closure(each), 1.0) for each in hinted] + others

    def support(concepts: Concepts) -> tuple[float, int]:
        above = core.closure(concepts)
        return sum(weight for theirs, weight in votes if theirs & above), len(above)

    ranked = sorted(((support(each), sorted(each)) for each in set(hinted)), reverse=True)
    if not ranked:
        return NOTHING
    (best, labels), rivals = ranked[0], ranked[1:]
    is_tied = any(figure == best and not core.closure(labels) & core.closure(other) for figure, other in rivals)
    return NOTHING if is_tied else frozenset(labels)
