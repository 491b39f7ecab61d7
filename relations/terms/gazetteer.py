"""Reads what names can mean, a batch at a time."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from relations.core.choice import workspace_core
from relations.language.glossary import Glossary
from relations.language.spelling import PROPER, fold
from relations.lib.bulk import among, records
from relations.models import Document, Meaning, Redirect
from relations.terms.senses import Entry, Gazetteer, Sense
from relations.values.documents import site_of

WITNESSES = 3  # documents that stand for a meaning when a mention is compared with it
TITLES = Meaning.objects.filter(source=Meaning.Source.TITLE)


class Row(NamedTuple):
    """A `Meaning`."""

    document: int | None
    name: str
    folded: str
    source: str
    key: str
    full_name: str
    title: str

    @property
    def sense(self) -> Sense:
        return Sense(self.key, self.full_name, self.title)


def glossaries(documents: Iterable[int]) -> dict[int, Glossary]:
    rows = Document.objects.only("title", "text", "url", "links", "bold_names", "fields", "is_manual", "has_topic")
    return {document.pk: Glossary(document.as_source()) for document in among(rows, "pk", documents)}


def load_gazetteer(folded_names: Iterable[str], titles: Iterable[str]) -> Gazetteer:
    """What is known of these names and titles."""
    titles = set(titles)
    redirects: dict[str, dict[str, str]] = defaultdict(dict)
    for title, site, target in among(Redirect.objects.values_list("title", "site", "target"), "title", titles):
        redirects[title][site] = target
    titles.update(target for by_site in redirects.values() for target in by_site.values())
    topics, by_title = {}, defaultdict[str, dict[str, Sense]](dict)
    rows = among(
        TITLES.values_list("key", "full_name", "title", "document", "document__url"), "document__title", titles
    )
    for key, name, title, document, url in sorted(rows, reverse=True):
        topics[document] = by_title[title][site_of(url, title)] = Sense(key, name, title)
    entries, clues = _entries(set(folded_names))
    return Gazetteer(entries, topics, by_title, redirects, clues, workspace_core())


def _entries(folded_names: set[str]) -> tuple[dict[str, list[Entry]], dict[str, list[Entry]]]:
    """Those that name a thing, and the clues."""
    rows = meanings_of(folded_names)
    rows += meanings_of({fold(row.full_name) for row in rows if row.source == Meaning.Source.MADE} - folded_names)
    documents = glossaries({row.document for row in rows if row.document})
    spelt_out = _titles_named({row.full_name for row in rows if row.source == Meaning.Source.ACRONYM})
    entries, clues = defaultdict[str, list[Entry]](list), defaultdict[str, list[Entry]](list)
    for row in rows:
        sense = (row.source == Meaning.Source.ACRONYM and spelt_out.get(row.full_name)) or row.sense
        entry = Entry(row.name, row.source, sense, documents.get(row.document or 0))
        (clues if row.source in Meaning.CLUES else entries)[row.folded].append(entry)
    return entries, clues


def meanings_of(folded_names: Iterable[str]) -> list[Row]:
    """A few for each: thousands of documents may define "API" alike, and to compare them all would be quadratic."""
    rows = among(Meaning.objects.values_list("document__title", *Row._fields), "folded", set(folded_names))
    groups: dict[tuple[str, ...], list[tuple[str, Row]]] = defaultdict(list)
    for page_title, *values in rows:
        row = Row(*values)
        groups[row[1:]].append((page_title or "", row))
    few = [row for _, some in sorted(groups.items()) for _, row in heapq.nsmallest(WITNESSES, some)]
    makers = {row.folded for row in few if row.source in (Meaning.Source.MAKER, Meaning.Source.SURNAME)}
    return [row for row in few if row.source != Meaning.Source.PRODUCT or row.folded in makers]


def _titles_named(names: Collection[str]) -> dict[str, Sense]:
    """The documents whose bare titles are these names, where the name alone would give another key."""
    rows = among(TITLES.filter(key__startswith=PROPER), "folded", map(fold, names))
    senses = {row.folded: row.sense for row in records(Row, rows)}
    return {name: senses[fold(name)] for name in names if fold(name) in senses}
