"""Finds and makes the stored terms, in bulk."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from django.db.models import QuerySet

from relations.core.choice import workspace_core
from relations.core.concepts import Concept
from relations.language.glossary import first_sentence
from relations.language.spelling import in_singular, slug_of
from relations.lib.bulk import among, insert_rows
from relations.lib.prepared import prepared
from relations.models import Document, Meaning, Term
from relations.sources.mediawiki.titles import page_address, prefix_of
from relations.terms.labels import CREDIBLE, LIKELY, aliases_of, is_individual, is_purpose, label_of
from relations.terms.parents import family_of
from relations.terms.senses import Sense, Use

Readings = Mapping[str, list[tuple[Sense, Use]]]  # by key

USE_FIELDS = ("text", "tags", "determiner", "is_topic", "link")
MANY_DOCUMENTS = 100  # one more mention tells nothing new about a term that so many documents name


class Description(NamedTuple):
    label: str
    kind: str
    is_purpose: bool
    aliases: list[str]
    definition: str
    title: str
    url: str
    document: int | None
    document_count: int
    established: bool
    family: str


class Home(NamedTuple):
    """Where a term is described: its stored document, or the address that others link to."""

    document: int | None = None
    url: str = ""
    definition: str = ""


def find_terms(keys: Collection[str]) -> dict[str, int]:
    """The term that each key stands for, after any merges."""
    return {key: surviving(winner) if winner else pk for key, pk, winner in _with_keys(keys)}


@prepared
def _with_keys(keys: Collection[str]) -> QuerySet:
    return Term.objects.filter(key__in=keys).values_list("key", "pk", "merged_into")


def surviving(term: int) -> int:
    while winner := Term.objects.values_list("merged_into", flat=True).get(pk=term):
        term = winner
    return term


def make_terms(readings: Readings) -> dict[str, int]:
    """For keys that have no term."""
    names, homes = stored_names(readings)
    link_bases = link_bases_of(use for some in readings.values() for sense, use in some if sense.title)
    core, described = workspace_core(), {}
    for key, some in readings.items():
        named = names.get(key, [])
        uses = [use for _, use in some]
        own = [(sense, Use(sense.name)) for _, sense in named[:1] if key in homes]
        title = next((sense.title for sense, _ in own + some if sense.title), "")
        home = homes.get(key) or linked_home(title, uses, link_bases)
        description = describe(label_of(own or some), title, uses, [name for name, _ in named], home)
        described[key] = as_concept(description, core.by_key.get(key))
    slugs = _free_slugs({key: each.label for key, each in described.items()})
    rows = ((key, slugs[key], True, *each) for key, each in described.items())
    insert_rows(Term, ("key", "slug", "unplaced", *Description._fields), rows)
    return dict(among(Term.objects.values_list("key", "pk"), "key", described))


def describe(label: str, title: str, uses: list[Use], names: list[str], home: Home) -> Description:
    kind = Term.Kind.INDIVIDUAL if is_individual(label, uses) else Term.Kind.CLASS
    if kind == Term.Kind.CLASS and " " in label and not label.islower():
        spellings = [in_singular(use.wording) for use in uses]
        label = label.lower() if spellings.count(label.lower()) > spellings.count(label) else label
    purpose = is_purpose(uses) and not title
    # A document may call its topic "the program": only the names that it defines are aliases.
    names = [*names, *(use.wording for use in uses if not use.is_topic)]
    documents = len({use.document for use in uses if use.score >= CREDIBLE})
    return Description(
        label,
        kind.value,
        purpose,
        aliases_of(label, names),
        home.definition,
        title,
        home.url,
        home.document,
        min(documents, MANY_DOCUMENTS),
        bool(title) or documents > 1 or any(use.relation == "isa" and use.score >= LIKELY for use in uses),
        "" if purpose else family_of(label),
    )


def as_concept(description: Description, concept: Concept | None) -> Description:
    """Where the core has the term, it has the last word on what the term is."""
    if concept is None:
        return description
    return description._replace(
        label=concept.label,
        kind=Term.Kind.CLASS.value,
        is_purpose=False,
        aliases=aliases_of(concept.label, [*concept.synonyms, description.label, *description.aliases]),
        definition=concept.definition or description.definition,
        established=True,
    )


def stored_names(keys: Iterable[str]) -> tuple[dict[str, list[tuple[str, Sense]]], dict[str, Home]]:
    """By key: its names, that of its own document first, and that document. Excluded documents have no say."""
    names: dict[str, list[tuple[str, Sense]]] = defaultdict(list)
    titles = {}
    rows = Meaning.objects.exclude(document__excluded=True).exclude(source__in=Meaning.CLUES)
    for row in among(rows, "key", keys).values_list(
        "key", "name", "full_name", "title", "source", "document", named=True
    ):
        entry = (row.name, Sense(row.key, row.full_name, row.title))
        if row.source == Meaning.Source.TITLE:
            titles[row.document] = row.key, entry
        else:
            names[row.key].append(entry)
    homes = {}
    documents = among(Document.objects.values_list("pk", "url", "text", named=True), "pk", titles)
    # Of two copies of a document, the last one counts.
    for document in sorted(documents, key=lambda document: (bool(document.text), document.url, document.text)):
        key, entry = titles[document.pk]
        names[key].insert(0, entry)
        homes[key] = Home(document.pk, document.url, first_sentence(document.text))
    return names, homes


def link_bases_of(uses: Iterable[Use]) -> dict[int | None, str]:
    """For each of their documents that has links: the address that a title on the same wiki follows."""
    linking = Document.objects.filter(excluded=False).exclude(url="").exclude(links=[])
    rows = among(linking.values_list("pk", "url", "title"), "pk", {use.document for use in uses if use.document})
    return {pk: prefix for pk, url, title in rows if (prefix := prefix_of(url, title))}


def linked_home(title: str, uses: list[Use], link_bases: Mapping[int | None, str]) -> Home:
    bases = [(not use.link, link_bases[use.document]) for use in uses if use.document in link_bases] if title else []
    return Home(url=page_address(min(bases)[1], title)) if bases else Home()


def _free_slugs(labels: dict[str, str]) -> dict[str, str]:
    """A slug that is taken gets an ending made from its key, so that it does not depend on how many there were."""
    slugs = {key: slug_of(label) for key, label in labels.items()}
    taken = set(among(Term.objects.values_list("slug", flat=True), "slug", slugs.values()))
    for key in sorted(slugs, key=lambda key: (len(labels[key]), key)):
        while slugs[key] in taken:
            slugs[key] += f"_{zlib.crc32(key.encode()) % 0x10000:04x}"
            taken.update(Term.objects.filter(slug=slugs[key]).values_list("slug", flat=True))
        taken.add(slugs[key])
    return slugs


def replace_families(families: Iterable[str]) -> None:
    """A newly established term may be a closer parent for the terms that end as it does."""
    among(Term.objects.filter(unplaced=False), "family", set(families) - {""}).update(unplaced=True)
