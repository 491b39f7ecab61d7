"""An import's IRIs, labels, kinds and definitions lie over the terms' own, which come back when it is removed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from relations.language.spelling import LONGEST_KEY
from relations.lib.bulk import among, update_rows
from relations.models import Meaning, Term, Triple
from relations.rdf.read.contents import OutsideTerm

FIELDS = ("imported_iri", "label", "kind", "definition", "edited", "covered")


class Cover(NamedTuple):
    given: str
    beneath: str
    was_edited: bool


def cover(pairs: Sequence[tuple[Term, OutsideTerm]]) -> None:
    kinds = {term.pk: term.kind for term, _ in pairs}
    for term, outside in pairs:
        _lift(term)
        given = {"label": outside.label[:LONGEST_KEY], "kind": outside.kind, "definition": outside.definition}
        for field, value in given.items():
            if value:
                term.covered[field] = Cover(value, getattr(term, field), field in term.edited)
                setattr(term, field, value)
        term.imported_iri, term.edited = outside.iri, sorted({*term.edited, *term.covered})
    _save([term for term, _ in pairs], kinds)


def uncover(iris: Collection[str]) -> None:
    terms = list(among(Term.objects.all(), "imported_iri", iris))
    kinds = {term.pk: term.kind for term in terms}
    for term in terms:
        _lift(term)
    _save(terms, kinds)
    among(Meaning.objects.filter(imported=True), "key", [term.key for term in terms]).delete()


def _lift(term: Term) -> None:
    """What an admin has set since then stays."""
    for field, values in term.covered.items():
        given, beneath, was_edited = Cover(*values)
        if getattr(term, field) == given:
            setattr(term, field, beneath)
            term.edited = [each for each in term.edited if each != field or was_edited]
    term.imported_iri, term.covered = "", {}


def _save(terms: list[Term], kinds: dict[int, str]) -> None:
    rows = [(*(getattr(term, field) for field in FIELDS), True, term.pk) for term in terms]
    update_rows(Term, (*FIELDS, "outdated"), rows)
    # A triple's hold depends on the kind of its object.
    rekinded = [term.pk for term in terms if term.kind != kinds[term.pk]]
    among(Triple.objects.all(), "object", rekinded).update(outdated=True)
