"""Hangs each term under the closest term that its name ends with. The links are candidates like any other."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from relations.language.spelling import fold, head_of, is_capitalised, plain_key
from relations.lib.bulk import among, insert_rows, listed
from relations.models import Evidence, Origin, Status, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.terms.labels import LIKELY
from relations.terms.parents import SCORES, WEAK_GROUPS, group_of, shorter_names
from relations.terms.senses import Sense, Use
from relations.terms.storing import find_terms, make_terms
from relations.terms.triples import Statement, restate, triples_for
from relations.values.documents import topic_name
from relations.values.vocabulary import BACKBONE

CLASSES = Term.objects.filter(kind=Term.Kind.CLASS, blocked=False, is_purpose=False)
POSSIBLE_PARENTS = CLASSES.filter(Q(established=True) | ~Q(imported_iri="") | ~Q(label__contains=" "))
LINKS = Evidence.objects.filter(origin=Origin.NAMES)


class Placement(NamedTuple):
    child: int
    parent: int
    child_label: str
    parent_label: str
    score: float


def place(terms: Collection[int]) -> set[int]:
    """Makes, replaces or withdraws the backbone links of these terms, and returns the triples concerned."""
    wanted = _links_of(terms)
    fields = ("pk", "triple", "triple__subject", "triple__object", "subject_text", "object_text", "starter_score")
    rows = among(LINKS.values_list(*fields), "triple__subject", terms)
    stored = {Placement(*placement): (pk, triple) for pk, triple, *placement in rows}
    gone = [row for link, row in stored.items() if link not in wanted]
    new = sorted(wanted - stored.keys())
    if gone:
        among(Evidence.objects.all(), "pk", (pk for pk, _ in gone)).delete()
    parents = {link.parent for link in wanted ^ stored.keys() if " " in link.parent_label}
    bereft, linked = {triple for _, triple in gone}, _store(new) if new else set()
    if bereft or linked:
        restate(bereft.union(_outdated(linked)))
    # A parent is in the tree for as long as it has a child.
    return bereft | linked | (place(parents) if parents else set())


def _outdated(triples: Collection[int]) -> list[int]:
    return list(Triple.objects.filter(pk__in=listed(triples), outdated=True).values_list("pk", flat=True))


def _store(links: list[Placement]) -> set[int]:
    triples = triples_for({(link.child, "isa", link.parent): [Statement(link.score, BACKBONE, "")] for link in links})
    fields = ("triple", "relation", "subject_text", "object_text", "starter_score", "score", "lane", "proposers")
    rows = (
        (triples[child, "isa", parent], "isa", *labels, score, score, BACKBONE, [BACKBONE], Origin.NAMES.value)
        for child, parent, *labels, score in links
    )
    insert_rows(Evidence, (*fields, "origin"), rows)
    return set(triples.values())


def _links_of(terms: Collection[int]) -> set[Placement]:
    children = _needing_a_place(terms)
    options = {pk: list(shorter_names(label)) for pk, (label, _) in children.items()}
    ids = find_terms({plain_key(name) for names in options.values() for name in names})
    parents = dict(among(POSSIBLE_PARENTS.values_list("pk", "label"), "pk", ids.values()))

    def can_be_parent(name: str) -> bool:
        """A bare head needs no term of its own yet."""
        return ids[plain_key(name)] in parents if plain_key(name) in ids else " " not in name

    chosen = {}
    for child, (label, in_tree) in children.items():
        if name := next((name for name in options[child] if can_be_parent(name) and fold(name) != fold(label)), ""):
            group = group_of(label, name)
            # A weak link is worth a person's time only if it would join a branch to the tree.
            if in_tree or group not in WEAK_GROUPS:
                chosen[child] = (label, name, SCORES[group])
    heads = {plain_key(name): name for _, name, _ in sorted(chosen.values()) if plain_key(name) not in ids}
    if heads:
        ids |= make_terms({key: [(Sense(key, name), Use(name))] for key, name in heads.items()})
    links = ((child, ids[plain_key(name)], label, name, score) for child, (label, name, score) in chosen.items())
    return {Placement(pk, to, label, parents.get(to, name), score) for pk, to, label, name, score in links if to != pk}


def _needing_a_place(terms: Collection[int]) -> dict[int, tuple[str, bool]]:
    """The label of each, and whether it is likely to have children."""
    likely = Q(score__gte=LIKELY, doubt="") & ~Q(status=Status.REJECTED)
    facts = Triple.objects.filter(likely | Q(status__in=IN_ONTOLOGY), withdrawn="", known_from="")
    stated = facts.filter(Exists(Evidence.objects.filter(triple=OuterRef("pk")).exclude(origin=Origin.NAMES)))
    in_use = Exists(stated.filter(subject=OuterRef("pk"))) | Exists(facts.filter(object=OuterRef("pk")))
    has_children = Exists(facts.filter(object=OuterRef("pk"), relation="isa"))
    phrases = Term.objects.filter(label__contains=" ", is_purpose=False, blocked=False, imported_iri="")
    rows = among(phrases.filter(in_use), "pk", terms)
    return {
        pk: (label, in_tree)
        for pk, label, kind, merged, in_tree in rows.values_list("pk", "label", "kind", "merged_into", has_children)
        # A name does not say what its bearer is: Microsoft Office is no office.
        if not merged and (kind == Term.Kind.CLASS or not is_capitalised(head_of(topic_name(label))))
    }
