"""The stored list of what names can mean: learnt from documents and redirects, and read by the batch."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, count
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.language.spelling import PROPER, fold, plain_key, tidy
from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, records, update_rows
from relations.models import Document, Evidence, Meaning, Origin, Redirect, Term, Triple
from relations.models.triples import MACHINE_STATUSES
from relations.terms.glossary import CUE, Glossary
from relations.terms.senses import (
    HOME_FIELDS,
    Entry,
    Gazetteer,
    Sense,
    document_entries,
    qualified_sense,
    qualifier_of,
    titled_sense,
)
from relations.values.documents import Link, SourceDocument, site_of

DOCUMENTS_A_BATCH = 2000
# Of the words of two documents with one title, from which they are taken to be about one thing.
SAME_TOPIC = 0.2
WITNESSES = 3  # documents that stand for a meaning when a mention is compared with it
TITLES = Meaning.objects.filter(source=Meaning.Source.TITLE)
REDIRECTS = Meaning.objects.filter(source=Meaning.Source.REDIRECT)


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
    rows = Document.objects.values_list("pk", "title", "text", "url", "links", "bold_names")
    return {
        pk: Glossary(
            SourceDocument(title, text, url, links=tuple(Link(*link) for link in links), bold_names=tuple(bold))
        )
        for pk, title, text, url, links, bold in among(rows, "pk", documents)
    }


def learn_names(changed_documents: Collection[int]) -> None:
    """From these documents, and from the documents and redirects that have not been read before."""
    learnt_title = TITLES.filter(document=OuterRef("pk"), title=OuterRef("title"))
    unread = Document.objects.exclude(title="").exclude(text="").filter(~Exists(learnt_title))
    titles = dict(unread.values_list("pk", "title"))
    titles.update(among(Document.objects.exclude(title="").values_list("pk", "title"), "pk", changed_documents))
    # A bare title is first to claim its key.
    for batch in batches(sorted(titles, key=lambda pk: (titles[pk].endswith(")"), titles[pk])), DOCUMENTS_A_BATCH):
        _learn_documents(batch)
    learnt = REDIRECTS.filter(name=OuterRef("title"), title=OuterRef("target"))
    redirects = Redirect.objects.filter(~Exists(learnt)).values_list("title", flat=True)
    for some in batches(sorted(set(redirects)), DOCUMENTS_A_BATCH):
        _learn_redirects(some)


def _learn_documents(documents: list[int]) -> None:
    by_document = glossaries(documents)
    topics = _topic_senses({pk: by_document[pk] for pk in documents})
    rows = [_row(pk, entry) for pk in documents for entry in document_entries(by_document[pk], topics[pk])]
    with transaction.atomic():
        stored = set(records(Row, Meaning.objects.filter(document__in=listed(documents))))
        Meaning.objects.filter(document__in=listed(documents)).delete()
        new = [row for row in rows if row not in stored]
        _welcome([row.sense for row in new if row.source == Meaning.Source.TITLE])
        _reread_mentions(new)
        insert_rows(Meaning, Row._fields, rows)


def _welcome(topics: list[Sense]) -> None:
    """What was guessed about these titles, while their documents were missing, now gives way to the documents."""
    redirects = among(Redirect.objects.values("title"), "target", (topic.title for topic in topics))
    REDIRECTS.filter(name__in=redirects).update(title="")
    named = {topic.key.removeprefix(PROPER): topic for topic in topics if topic.key == PROPER + plain_key(topic.name)}
    taken = set(among(Term.objects.values_list("key", flat=True), "key", (topic.key for topic in named.values())))
    # The term keeps its IRI.
    rows = among(Term.objects.filter(kind=Term.Kind.INDIVIDUAL).values_list("key", "pk", "document"), "key", named)
    moves = [(named[key].key, pk) for key, pk, document in rows if not document and named[key].key not in taken]
    update_rows(Term, ["key"], moves)


def _topic_senses(documents: dict[int, Glossary]) -> dict[int, Sense]:
    """Two pages are about two things, unless one is like a copy of the other. A page keeps its key, even if moved."""
    stored = records(Row, among(TITLES, "document", documents))
    senses = {
        row.document: row.sense._replace(title=documents[row.document].document.title) for row in stored if row.document
    }
    new = {pk: each for pk, each in documents.items() if pk not in senses}
    wanted = {pk: titled_sense(each.document.title, each.topic, stored=True) for pk, each in new.items()}
    wanted |= _named_by_people(new, wanted)
    owners = _owners([sense.key for sense in wanted.values()], [each.document.title for each in new.values()])
    for pk, sense in wanted.items():
        options = chain([sense], _qualified_senses(new[pk]))
        senses[pk] = next(each for each in options if _may_share(new[pk], owners[each.key]))
        owners[senses[pk].key].append(new[pk])
    return senses


def _owners(keys: list[str], titles: list[str]) -> defaultdict[str, list[Glossary]]:
    """The documents that have these keys or titles, by their keys."""
    rows = {*records(Row, among(TITLES, "key", keys)), *records(Row, among(TITLES, "document__title", titles))}
    documents, owners = glossaries(row.document for row in rows if row.document), defaultdict(list)
    for row in rows:
        owners[row.key].append(documents[row.document or 0])
    return owners


def _qualified_senses(glossary: Glossary) -> Iterator[Sense]:
    yield (sense := qualified_sense(glossary.document.title, glossary.topic))
    yield from (sense._replace(key=f"{sense.key}|{number}") for number in count(2))


def _may_share(glossary: Glossary, owners: list[Glossary]) -> bool:
    namesakes = (each for each in owners if each.document.title == glossary.document.title)
    return not owners or any(_has_same_topic(glossary, each) for each in namesakes)


def _has_same_topic(one: Glossary, other: Glossary) -> bool:
    return one.document.text == other.document.text or one.likeness(other, one.document.title) >= SAME_TOPIC


def _named_by_people(documents: dict[int, Glossary], senses: dict[int, Sense]) -> dict[int, Sense]:
    """A document joins the imported or renamed term of its name, unless its qualifier suggests something else."""
    rows = Meaning.objects.filter(source=Meaning.Source.PERSON).order_by("key").values_list("name", "key")
    keys = {
        plain_key(name): key for name, key in among(rows, "folded", {fold(each.topic) for each in documents.values()})
    }
    adopted = {}
    for pk, each in documents.items() if keys else ():
        key, qualifier = keys.get(plain_key(each.topic)), qualifier_of(each.document.title)
        if key and (not qualifier or qualifier in HOME_FIELDS or _is_said_of(qualifier, key)):
            adopted[pk] = senses[pk]._replace(key=key)
    return adopted


def _is_said_of(qualifier: str, key: str) -> bool:
    known = Term.objects.filter(key=key).values_list("definition", "as_subject__object__label")
    said = " ".join(words or "" for row in known for words in row)
    return not set(CUE.findall(qualifier.lower())).isdisjoint(CUE.findall(said.lower()))


@transaction.atomic
def _learn_redirects(titles: list[str]) -> None:
    redirects = sorted(among(Redirect.objects.values_list("title", "target", "site"), "title", titles))
    gazetteer = load_gazetteer((), (target for _, target, _ in redirects))
    entries = (Entry(title, "redirect", gazetteer.sense_of_title(to, to, site)) for title, to, site in redirects)
    rows = list(dict.fromkeys(_row(None, entry) for entry in entries))
    _reread_mentions(rows)
    among(REDIRECTS, "name", titles).delete()
    insert_rows(Meaning, Row._fields, rows)


def add_names(names: Iterable[tuple[Term, str]], *, imported: bool = False) -> None:
    """Later mentions of each name go to its term, whatever documents say."""
    rows: dict[Row, None] = {}
    for term, name in names:
        if term.key is None:
            term.key = f"|{term.slug}"
            term.save(update_fields=["key"])
        # Without its qualifier, "Java (island)" would take every mention of Java.
        if name.strip() and not qualifier_of(name):
            rows[_row(None, Entry(tidy(name), "person", Sense(term.key, term.label)))] = None
    stored = set(records(Row, among(Meaning.objects.filter(document=None), "folded", {row.folded for row in rows})))
    insert_rows(Meaning, (*Row._fields, "imported"), [(*row, imported) for row in rows if row not in stored])


def _row(document: int | None, entry: Entry) -> Row:
    return Row(document, entry.name, fold(tidy(entry.name)), entry.source, *entry.sense)


def _reread_mentions(new: list[Row]) -> None:
    """A new meaning may be the one that earlier documents had in mind. Terms that people have worked on stay put."""
    if not Term.objects.exists():
        return
    earlier = set(among(Meaning.objects.values_list("folded", "key"), "folded", {row.folded for row in new}))
    news = [row for row in new if (row.folded, row.key) not in earlier]
    among(Term.objects.all(), "key", {row.key for row in news}).update(outdated=True)
    changed = {row.folded for row in news if row.key != plain_key(row.name)}
    keys = {plain_key(row.name) for row in news if row.folded in changed} | {
        key for was, key in earlier if was in changed
    }
    terms = list(among(_untouched_terms().values_list("pk", flat=True), "key", keys))
    for side in ("subject", "object"):
        mentions = Evidence.objects.filter(origin=Origin.TEXT, **{f"{side}_is_topic": False})
        rows = among(mentions.values_list("pk", "triple", f"triple__{side}", f"{side}_text"), f"triple__{side}", terms)
        stale = [(pk, triple, term) for pk, triple, term, text in rows if text.strip() and fold(tidy(text)) in changed]
        among(Evidence.objects.all(), "pk", (pk for pk, _, _ in stale)).update(triple=None)
        among(Triple.objects.all(), "pk", (triple for _, triple, _ in stale)).update(outdated=True)
        among(Term.objects.all(), "pk", {term for _, _, term in stale}).update(outdated=True)


def _untouched_terms() -> QuerySet[Term]:
    decided = Triple.objects.exclude(status__in=MACHINE_STATUSES)
    judged = Exists(decided.filter(subject=OuterRef("pk"))) | Exists(decided.filter(object=OuterRef("pk")))
    unedited = Q(edited=[], imported_iri="", blocked=False, released_names=None, absorbed=None)
    return Term.objects.filter(unedited & ~judged)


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
    return Gazetteer(_entries(folded_names), topics, by_title, redirects)


def _entries(folded_names: Iterable[str]) -> dict[str, list[Entry]]:
    rows = _few_for_each_meaning(folded_names)
    documents = glossaries({row.document for row in rows if row.document})
    spelt_out = _titles_named({row.full_name for row in rows if row.source == Meaning.Source.ACRONYM})
    entries = defaultdict(list)
    for row in rows:
        sense = (row.source == Meaning.Source.ACRONYM and spelt_out.get(row.full_name)) or row.sense
        entries[row.folded].append(Entry(row.name, row.source, sense, documents.get(row.document or 0)))
    return entries


def _few_for_each_meaning(folded_names: Iterable[str]) -> list[Row]:
    """Thousands of documents may define "API" alike. Comparing every mention with them all would be quadratic."""
    rows = among(Meaning.objects.values_list("document__title", *Row._fields), "folded", set(folded_names))
    groups: dict[tuple[str, ...], list[tuple[str, Row]]] = defaultdict(list)
    for page_title, *values in rows:
        row = Row(*values)
        groups[row.name, row.folded, row.source, row.key].append((page_title or "", row))
    return [row for _, some in sorted(groups.items()) for _, row in heapq.nsmallest(WITNESSES, some)]


def _titles_named(names: Collection[str]) -> dict[str, Sense]:
    """The documents whose bare titles are these names, where the name alone would give another key."""
    rows = among(TITLES.filter(key__startswith=PROPER), "folded", map(fold, names))
    senses = {row.folded: row.sense for row in records(Row, rows)}
    return {name: senses[fold(name)] for name in names if fold(name) in senses}
