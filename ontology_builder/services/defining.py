"""Adding a relation to the built-in four, changing it, and switching it off."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from classifiers.scoring.belief.added import unsettle
from classifiers.scoring.patterns import current_recipe, read_again, replace_patterns
from relations.core.choice import workspace_core
from relations.language.spelling import plain_key
from relations.lib.errors import UserError
from relations.lib.locks import lock
from relations.models import AddedRelation, Job, PatternChoice, Term
from relations.proposers.patterns.syntax import parse_pattern
from relations.rdf.metadata import stored_metadata
from relations.rdf.text import one_line
from relations.rdf.vocabulary import SCHEMA_LABELS, SCHEMA_NAMES, check_property_iri
from relations.values.curated import field_name
from relations.values.definitions import Definition, ready_made
from relations.values.vocabulary import BUILT_IN_LANES, LONGEST_RELATION, RELATIONS
from relations.vocabulary import find_relation, relation_named, wordings
from review.decisions.history import record
from review.models import Action, Change
from review.queue.guideline import GENERAL

NAME = re.compile(rf"[A-Za-z][A-Za-z0-9_]{{0,{LONGEST_RELATION - 1}}}")
RESERVED = {name.lower() for name in (*BUILT_IN_LANES, *SCHEMA_NAMES, GENERAL, "all")}
LONGEST = {"wording": 60, "iri": 500, "guideline": 5000}
MOST_RELATIONS, MOST_IN_A_LIST, LONGEST_FIELD = 50, 100, 100
DEFINING = "defining"


def added_relation(name: str) -> AddedRelation:
    if (name := relation_named(name)) in RELATIONS:
        raise UserError(f"{name} is built in. Its patterns and its guideline can be changed, on their own pages.")
    return AddedRelation.objects.get(name=name)


def definition_of(relation: AddedRelation) -> Definition:
    patterns = PatternChoice.objects.filter(relation=relation.name, enabled=True).order_by("pk")
    stored = {name: getattr(relation, name) for name in vars(Definition("")) if name != "patterns"}
    return Definition(**stored, patterns=list(patterns.values_list("text", flat=True)))


@lock(DEFINING)
@transaction.atomic
def add_relation(user: User | None, name: str, **parts: Any) -> Change:
    """`parts` are fields of a `Definition`. The rest come from the relation's earlier or ready-made one."""
    if name.strip() and (known := find_relation(name, wordings())):
        relation = added_relation(known)
        if relation.enabled:
            raise UserError(f"There is already a relation named {known}. Edit it, or choose another name.")
        return _store(user, definition_of(relation), parts, "Switched on")
    if AddedRelation.objects.count() >= MOST_RELATIONS:
        raise UserError(f"A workspace may add at most {MOST_RELATIONS} relations.")
    if ready := find_relation(name, {each.name: each.wording for each in ready_made().values()}):
        return _store(user, ready_made()[ready], parts, "Added")
    if not NAME.fullmatch(name) or name.lower() in RESERVED:
        cause = "is reserved" if name.lower() in RESERVED else "cannot name a relation"
        raise UserError(f"{name[:80]!r} {cause}. Use up to {LONGEST_RELATION} letters and digits, as in licensedUnder.")
    words = re.sub("(?<=[a-z0-9])(?=[A-Z])|_", " ", name).lower()
    return _store(user, Definition(name, words), parts, "Added")


@lock(DEFINING)
@transaction.atomic
def edit_relation(user: User | None, name: str, **parts: Any) -> Change:
    relation = added_relation(name)
    return _store(user, definition_of(relation), parts, "Edited", relation.enabled)


@lock(DEFINING)
@transaction.atomic
def switch_off(user: User | None, name: str) -> Change:
    """Its candidates go. What people have judged stays."""
    if not (relation := added_relation(name)).enabled:
        raise UserError(f"{relation.name} is already off.")
    return _store(user, definition_of(relation), {}, "Switched off", enabled=False)


def _store(user: User | None, before: Definition, parts: dict[str, Any], verb: str, enabled: bool = True) -> Change:
    recipe, fields = current_recipe(), asdict(_changed(before, parts))
    name = fields.pop("name")
    replace_patterns(name, [parse_pattern(name, text) for text in fields.pop("patterns")])
    AddedRelation.objects.update_or_create({**fields, "enabled": enabled}, name=name)
    if current_recipe() != recipe:
        read_again()
    unsettle(name)
    Job.start("extract", "Read the pages with the changed relations", user)
    return record(user, Action.RELATION, f"{verb} the relation {name}")


def _changed(before: Definition, parts: dict[str, Any]) -> Definition:
    given = replace(before, **{name: value for name, value in parts.items() if value is not None})
    for part, longest in LONGEST.items():
        if len(getattr(given, part)) > longest:
            raise UserError(f"A relation’s {part.replace('iri', 'IRI')} may have at most {longest:,} characters.")
    tidied = Definition(
        name=given.name,
        wording=one_line(given.wording) or before.wording,
        iri=given.iri.strip(),
        guideline="\n".join(map(one_line, given.guideline.strip().splitlines())),
        subject_kinds=_kinds(given.subject_kinds, before.subject_kinds),
        object_kinds=_kinds(given.object_kinds, before.object_kinds),
        patterns=_listed(given.patterns, "patterns"),
        fields=_listed(map(field_name, given.fields), "infobox fields"),
    )
    if any(len(name) > LONGEST_FIELD for name in tidied.fields):
        raise UserError(f"The name of an infobox field may have at most {LONGEST_FIELD} characters.")
    _check_distinct(tidied)
    return tidied


def _listed(texts: Iterable[str], what: str) -> list[str]:
    if len(listed := list(dict.fromkeys(filter(None, map(one_line, texts))))) > MOST_IN_A_LIST:
        raise UserError(f"A relation may have at most {MOST_IN_A_LIST} {what}, not {len(listed):,}.")
    return listed


def _kinds(names: Sequence[str], earlier: Sequence[str]) -> list[str]:
    """The `earlier` ones may stay though the core in use lacks them. They then count for nothing."""
    core, kinds = workspace_core(), []
    for name in _listed(names, "kinds for one end"):
        if not (concept := core.by_name.get(plain_key(name))) and name not in earlier:
            tops = f"Its top classes are {', '.join(core.tops(core.concepts))}." if core else "It is switched off."
            raise UserError(f"The kind “{name[:80]}” is no class of the core ontology. {tops}")
        kinds.append(concept.label if concept else name)
    return kinds


def _check_distinct(definition: Definition) -> None:
    name, wording, metadata = definition.name, definition.wording, stored_metadata()
    schema = metadata.schema
    others = {each: words for each, words in wordings().items() if each != name}
    if not any(map(str.isalpha, wording)):
        raise UserError(f"The wording {wording!r} needs a word, as in “is written in”.")
    if find_relation(wording, others) or wording in SCHEMA_LABELS:
        raise UserError(f"The wording “{wording}” is taken. Choose another.")
    if definition.iri and definition.iri != schema + name:
        check_property_iri(definition.iri)
        if definition.iri.startswith(schema):
            raise UserError(f"In the ontology’s own schema this relation is {schema}{name}. Leave the IRI empty.")
        slug = definition.iri.removeprefix(metadata.base_iri)
        if term := Term.objects.filter(Q(imported_iri=definition.iri) | Q(slug=slug)).first():
            raise UserError(f"{definition.iri} is the IRI of the term “{term}”. A relation needs its own.")
        if other := AddedRelation.objects.filter(iri=definition.iri).exclude(name=name).first():
            raise UserError(f"{other.name} already has the IRI {definition.iri}.")
