"""Hangs each term under the closest term that its name ends with. The links are candidates like any other."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q

from relations.bulk import insert_rows
from relations.models import Evidence, Status, Term, Triple
from relations.ontology.parents import SCORES, group_of, shorter_names
from relations.ontology.rows import among, listed
from relations.ontology.senses import Sense, Use
from relations.ontology.spelling import head_of, is_capitalised, plain_key
from relations.ontology.terms import ESTABLISHED, find_terms, make_terms
from relations.ontology.triples import Statement, restate, triples_for
from relations.vocabulary import BACKBONE

LIKELY = 0.85  # the score from which a triple will probably be in the ontology, so that its terms need a place

IS_ESTABLISHED = Q(page_count__gte=ESTABLISHED) | ~Q(title="") | ~Q(imported_iri="")
LINKS = Evidence.objects.filter(lane=BACKBONE)


class Link(NamedTuple):
    child: int
    parent: int
    child_label: str
    parent_label: str
    score: float


def place(terms: Collection[int]) -> set[int]:
    """Makes, replaces or withdraws the backbone links of these terms, and returns the triples concerned."""
    wanted = _links_of(terms)
    fields = ("pk", "triple", "triple__subject", "triple__object", "subject_text", "object_text", "starter_score")
    stored = {Link(*row[2:]): row[:2] for row in LINKS.filter(triple__subject__in=listed(terms)).values_list(*fields)}
    gone = [row for link, row in stored.items() if link not in wanted]
    new = sorted(wanted - stored.keys())
    if gone:
        Evidence.objects.filter(pk__in=[pk for pk, _ in gone]).delete()
    touched = {triple for _, triple in gone} | (_store(new) if new else set())
    if touched:
        restate([triple for _, triple in gone] + list(_outdated(touched)))
    return touched


def _outdated(triples: Collection[int]) -> list[int]:
    return list(Triple.objects.filter(pk__in=listed(triples), outdated=True).values_list("pk", flat=True))


def _store(links: list[Link]) -> set[int]:
    triples = triples_for({(link.child, "isa", link.parent): [Statement(link.score, BACKBONE, "")] for link in links})
    fields = ("triple", "relation", "subject_text", "object_text", "starter_score", "score", "lane", "proposers")
    rows = (
        (triples[child, "isa", parent], "isa", *labels, score, score, BACKBONE, [BACKBONE])
        for child, parent, *labels, score in links
    )
    insert_rows(Evidence, fields, rows)
    return set(triples.values())


def _links_of(terms: Collection[int]) -> set[Link]:
    children = _needing_a_place(terms)
    options = {pk: list(shorter_names(label)) for pk, label in children.items()}
    ids = find_terms({plain_key(name) for names in options.values() for name in names})
    classes = Term.objects.filter(kind=Term.Kind.CLASS, blocked=False, is_purpose=False)
    fit = dict(
        among(classes.filter(IS_ESTABLISHED | ~Q(label__contains=" ")).values_list("pk", "label"), "pk", ids.values())
    )

    chosen = {}
    for child, names in options.items():
        for name in names:
            parent = ids.get(plain_key(name))
            if (parent in fit and parent != child) or (parent is None and " " not in name):
                chosen[child] = name
                break
    heads = {plain_key(name): name for name in sorted(chosen.values()) if plain_key(name) not in ids}
    if heads:
        ids |= make_terms({key: [(Sense(key, name), Use(name))] for key, name in heads.items()})
    links = set()
    for child, name in chosen.items():
        parent, label = ids[plain_key(name)], children[child]
        links.add(Link(child, parent, label, fit.get(parent, name), SCORES[group_of(label, name)]))
    return links


def _needing_a_place(terms: Collection[int]) -> dict[int, str]:
    likely = Q(score__gte=LIKELY, doubt="") & ~Q(status=Status.REJECTED)
    facts = Triple.objects.filter(likely | Q(status=Status.ACCEPTED), withdrawn="", known_from="")
    stated = facts.filter(Exists(Evidence.objects.filter(triple=OuterRef("pk")).exclude(lane=BACKBONE)))
    in_use = Exists(stated.filter(subject=OuterRef("pk"))) | Exists(stated.filter(object=OuterRef("pk")))
    phrases = Term.objects.filter(
        pk__in=listed(terms), label__contains=" ", is_purpose=False, blocked=False, merged_into=None
    )
    rows = phrases.filter(IS_ESTABLISHED | in_use, imported_iri="").values_list("pk", "label", "kind")
    # A name does not say what its bearer is: Microsoft Office is no office.
    return {pk: label for pk, label, kind in rows if kind == Term.Kind.CLASS or not is_capitalised(head_of(label))}
