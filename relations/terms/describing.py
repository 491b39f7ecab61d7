"""Describes terms again, after their mentions or their documents have changed."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from relations.core.choice import workspace_core
from relations.lib.batches import batches
from relations.lib.bulk import among, listed, update_rows
from relations.models import Document, Evidence, Term, Triple
from relations.terms.labels import label_of
from relations.terms.senses import Sense, Use
from relations.terms.storing import (
    USE_FIELDS,
    Description,
    Home,
    as_concept,
    describe,
    link_bases_of,
    linked_home,
    replace_families,
    stored_names,
)

TERMS_A_BATCH = 5000


def describe_outdated() -> None:
    for batch in batches(list(Term.objects.filter(outdated=True).values_list("pk", flat=True)), TERMS_A_BATCH):
        describe_again(batch)


@transaction.atomic
def describe_again(terms: Collection[int]) -> None:
    chosen = among(Term.objects.all(), "pk", terms)
    chosen.update(outdated=False, unplaced=True)
    rows = chosen.filter(merged_into=None).values_list("pk", "key", "edited", *Description._fields)
    stored = [_Stored(pk, key, edited, Description(*values)) for pk, key, edited, *values in rows]
    knowledge = _Knowledge(stored)
    changed = {term.pk: (term.description, new) for term in stored if (new := knowledge.of(term)) != term.description}
    update_rows(Term, Description._fields, [(*new, pk) for pk, (_, new) in changed.items()])
    rekinded = [pk for pk, (old, new) in changed.items() if old.kind != new.kind]
    Triple.objects.filter(object__in=listed(rekinded)).update(outdated=True)
    replace_families(new.family for old, new in changed.values() if new.established != old.established)


class _Stored(NamedTuple):
    pk: int
    key: str
    edited: list[str]
    description: Description


class _Knowledge:
    """What the documents that are not excluded say of some terms."""

    def __init__(self, terms: list[_Stored]) -> None:
        ids = [term.pk for term in terms]
        self.names, self.homes = stored_names(term.key for term in terms if term.key)
        self.uses, self.absorbed = _uses_of(ids), _absorbed_by(ids)
        self.link_bases = link_bases_of(
            use for term in terms if term.key not in self.homes for use in self.uses[term.pk]
        )
        self.core = workspace_core()
        self.excluded = set(Document.objects.filter(excluded=True).values_list("pk", flat=True))

    def of(self, term: _Stored) -> Description:
        old, uses, named = term.description, self.uses[term.pk], self.names.get(term.key, [])
        absorbed = [each for each in self.absorbed[term.pk] if each.document not in self.excluded]
        others = [name for name, _ in named] + [name for each in absorbed for name in (each.label, *each.aliases)]
        title, home = self._home(term, absorbed)
        label, bearers = self._label(term), {each.label for each in absorbed if each.kind == Term.Kind.INDIVIDUAL}
        if bearers:  # "Microsoft Windows" was a name before its merge, so it is no plural of this one
            uses = [use._replace(text=label) if use.wording in bearers else use for use in uses]
        new = as_concept(describe(label, title, uses, others, home), self.core.by_key.get(term.key))
        kept = [name for name in term.edited if name in Description._fields] + ([] if uses else ["kind", "is_purpose"])
        return new._replace(**{name: getattr(old, name) for name in kept})

    def _label(self, term: _Stored) -> str:
        """It stays, since people know the term by it, unless the term has just gained or lost a document of its own."""
        old, uses = term.description, self.uses[term.pk]
        if "label" in term.edited:
            return old.label
        if term.key in self.homes:
            return old.label if old.document else self._topic(term).name
        has_lost_document = old.document in self.excluded and uses
        return label_of([(Sense(term.key, use.wording), use) for use in uses]) if has_lost_document else old.label

    def _home(self, term: _Stored, absorbed: list[Description]) -> tuple[str, Home]:
        if term.key in self.homes:
            return self._topic(term).title, self.homes[term.key]
        titled = (each for each in (term.description, *absorbed) if each.title and each.document not in self.excluded)
        if not (heir := next(titled, None)):
            return "", Home()
        if heir.document:
            return heir.title, Home(heir.document, heir.url, heir.definition)
        return heir.title, linked_home(heir.title, self.uses[term.pk], self.link_bases)

    def _topic(self, term: _Stored) -> Sense:
        _, sense = self.names[term.key][0]
        return sense


def _uses_of(terms: Collection[int]) -> dict[int, list[Use]]:
    uses = defaultdict(list)
    for side in ("subject", "object"):
        fields = (
            f"triple__{side}",
            *(f"{side}_{name}" for name in USE_FIELDS),
            "relation",
            "starter_score",
            "document",
        )
        rows = among(Evidence.objects.filter(document__excluded=False).values_list(*fields), f"triple__{side}", terms)
        for term, text, tags, determiner, is_topic, link, relation, score, document in rows:
            uses[term].append(Use(text, tags, determiner, is_topic, link, relation, side == "object", score, document))
    return uses


def _absorbed_by(terms: Collection[int]) -> dict[int, list[Description]]:
    absorbed = defaultdict(list)
    rows = among(Term.objects.order_by("slug").values_list("merged_into", *Description._fields), "merged_into", terms)
    for winner, *values in rows:
        absorbed[winner].append(Description(*values))
    return absorbed
