"""Stores documents and redirects. Storing the same again changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, records
from relations.lib.counting import some_of
from relations.lib.locks import lock
from relations.models import Document, DocumentCategory, Passage, Redirect, Term
from relations.models.documents import links_from
from relations.sources.recognising import Stored, earlier_version, identity_after
from relations.values.documents import Gone, Identity, Section, Source, SourceDocument, SourceRedirect, site_of

BATCH = 500
# The lock that jobs store under. On PostgreSQL two could otherwise add one page twice, or deadlock on shared triples.
STORING = "storing"
READ_FIELDS = ("title", "text", "links", "bold_names", "body", "is_manual", "has_topic")
UNREAD = {"pending": True, "read_by": ""}


@dataclass
class Intake:
    """What storing did to the workspace's documents."""

    new: int = 0
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)
    emptied: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)  # new, beside another document of their title
    beside_excluded: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        changed = len(self.replaced) + len(self.emptied)
        named = {
            "Replaced": self.replaced,
            "No longer articles, so emptied": self.emptied,
            "Added beside another page of the same title": self.namesakes,
            "Not covered by that other page's exclusion": self.beside_excluded,
        }
        counts = f"Pages: {self.new:,} new, {changed:,} changed, {self.unchanged:,} unchanged."
        return " ".join([counts, *(f"{heading}: {some_of(titles)}." for heading, titles in named.items() if titles)])


class DocumentStore:
    """Stores one reading of some sources. New and changed documents become pending."""

    def __init__(self, identities: Collection[Identity]) -> None:
        self.intake = Intake()
        self._coming = identities
        self._claimed: set[int] = set()  # the stored documents that this reading has a version of

    def add(self, documents: Iterable[SourceDocument]) -> None:
        for batch in batches(documents, BATCH):
            with lock(STORING), transaction.atomic():
                self._add(batch)

    def add_redirects(self, redirects: Iterable[SourceRedirect]) -> None:
        for batch in batches(redirects, BATCH):
            rows = (Redirect(title=each.title, site=each.site, target=each.target) for each in batch)
            Redirect.objects.bulk_create(
                rows, update_conflicts=True, unique_fields=["title", "site"], update_fields=["target"]
            )
            places = {(each.site, each.title) for each in batch}
            articles = among(Document.objects.exclude(revision=None).exclude(text=""), "title", (t for _, t in places))
            for stored in list(records(Stored, articles)):
                if (site_of(stored.url, stored.title), stored.title) in places:
                    self._empty(stored, None)

    def empty(self, gone: Iterable[Gone]) -> None:
        for identity, revision in gone:
            for stored in list(records(Stored, Document.objects.filter(**identity._asdict()))):
                self._empty(stored, revision)

    def _add(self, documents: list[SourceDocument]) -> None:
        by_identity, by_title = _stored_near(documents)
        known, new = {}, []
        for document in documents:
            free = [each for each in by_title[document.title] if self._is_free(each)]
            stored = earlier_version(document, by_identity, free)
            if stored and stored.pk not in self._claimed:
                self._claimed.add(stored.pk)
                known[stored.pk] = document
                self._update(stored, document, identity_after(document, stored, by_identity))
            elif document.identity in by_identity:  # another row has its address
                new.append(replace(document, given_identity=Identity.of(Source.ADDRESS, document.url, document.title)))
            else:
                new.append(document)
        ids = self._insert(new, by_title)
        added = {ids[document.identity]: document for document in new}
        _store_sections(known | added)
        _store_categories({pk: document.categories for pk, document in (known | added).items()})
        _drop_redirects_from(documents)

    def _is_free(self, stored: Stored) -> bool:
        return stored.pk not in self._claimed and stored.identity not in self._coming

    def _insert(self, documents: list[SourceDocument], by_title: Mapping[str, list[Stored]]) -> dict[Identity, int]:
        insert_rows(Document, Stored._fields[1:], (_as_stored(document)[1:] for document in documents))
        titles = Counter(document.title for document in documents)
        self.intake.new += len(documents)
        self.intake.namesakes += [title for title, count in titles.items() if count > 1 or by_title.get(title)]
        self.intake.beside_excluded += [title for title in titles if any(old.excluded for old in by_title[title])]
        rows = _with_identities([document.identity for document in documents]).values_list("source", "key", "pk")
        ids = {Identity(source, key): pk for source, key, pk in rows}
        self._claimed.update(ids.values())
        return ids

    def _update(self, stored: Stored, document: SourceDocument, identity: Identity) -> None:
        source, key = identity
        known = {name: getattr(document, name) or getattr(stored, name) for name in ("url", "wiki", "wikidata")}
        known["path"] = document.path if identity == document.identity else stored.path or document.path
        now = _as_stored(document)._replace(pk=stored.pk, source=source, key=key, excluded=stored.excluded, **known)
        changes = {name: value for name, value in now._asdict().items() if value != getattr(stored, name)}
        # Most edits to an article leave its lead alone.
        if changes.keys().isdisjoint(READ_FIELDS) and not ("fields" in changes and stored.fields):
            self.intake.unchanged += 1
        elif stored.source == Source.CANDIDATES:
            self.intake.new += 1
        else:
            self.intake.replaced.append(
                document.title if document.title == stored.title else f"{stored.title} → {document.title}"
            )
        _change(stored, changes)

    def _empty(self, stored: Stored, revision: int | None) -> None:
        """The row stays, as people's additions may cite it."""
        if stored.pk not in self._claimed:
            self._claimed.add(stored.pk)
            self.intake.emptied += [stored.title] if stored.text else []
            emptied = {"text": "", "links": [], "bold_names": [], "fields": [], "body": ""} if stored.text else {}
            with transaction.atomic():
                Passage.objects.filter(document=stored.pk).delete()
                _change(stored, {"revision": revision} | emptied)


def _as_stored(document: SourceDocument) -> Stored:
    links, names = [list(link) for link in document.links], list(document.bold_names)
    return Stored(
        0,
        *document.identity,
        document.title,
        document.text,
        links,
        names,
        document.url,
        document.wiki,
        document.revision,
        wikidata=document.wikidata,
        fields=[[box, name, text, [list(link) for link in links]] for box, name, text, links in document.fields],
        whole=document.whole,
        is_manual=document.is_manual,
        has_topic=document.has_topic,
        path=document.path,
        body=document.body,
    )


def _with_identities(identities: Collection[Identity]) -> QuerySet[Document]:
    keys = defaultdict(list)
    for source, key in identities:
        keys[source].append(key)
    return Document.objects.filter(
        Q(pk__in=[]) | Q.create([Q(source=s, key__in=listed(k)) for s, k in keys.items()], Q.OR)
    )


def _stored_near(documents: list[SourceDocument]) -> tuple[dict[Identity, Stored], defaultdict[str, list[Stored]]]:
    """The stored documents that have these documents' identities, and those that have their titles."""
    identities = [identity for document in documents for identity in (document.identity, document.formerly) if identity]
    by_title = defaultdict(list)
    for stored in records(
        Stored, among(Document.objects.order_by("pk"), "title", (document.title for document in documents))
    ):
        by_title[stored.title].append(stored)
    return {stored.identity: stored for stored in records(Stored, _with_identities(identities))}, by_title


@transaction.atomic
def _change(stored: Stored, changes: dict[str, Any]) -> None:
    if not changes.keys().isdisjoint(READ_FIELDS):
        changes |= UNREAD
    elif "fields" in changes:
        changes["pending"] = True
    if changes:
        Document.objects.filter(pk=stored.pk).update(**changes)
    if not changes.keys().isdisjoint(("title", "text", "url")):  # a term has its definition and address from these
        Term.objects.filter(document=stored.pk).update(outdated=True)


def _store_sections(documents: Mapping[int, SourceDocument]) -> None:
    rows = among(Passage.objects.values_list("pk", "document", "key", "links"), "document", documents)
    stored = {(document, key, links_from(links)): pk for pk, document, key, links in rows}
    wanted = {(pk, each.key, each.links): each for pk, document in documents.items() for each in document.sections}
    among(Passage.objects.all(), "pk", (pk for place, pk in stored.items() if place not in wanted)).delete()
    new = ((pk, key, *section) for (pk, key, links), section in wanted.items() if (pk, key, links) not in stored)
    insert_rows(Passage, ("document", "key", *Section._fields), new)
    among(Document.objects.all(), "pk", {pk for pk, *_ in stored.keys() ^ wanted.keys()}).update(**UNREAD)


def _store_categories(categories: Mapping[int, Iterable[str]]) -> None:
    wanted = {(document, name) for document, names in categories.items() for name in names}
    rows = DocumentCategory.objects.filter(document__in=list(categories)).values_list("pk", "document", "name")
    stored = {(document, name): pk for pk, document, name in rows}
    among(DocumentCategory.objects.all(), "pk", (pk for key, pk in stored.items() if key not in wanted)).delete()
    insert_rows(DocumentCategory, ("document", "name"), sorted(wanted - stored.keys()))
    refiled = {document for document, _ in wanted ^ stored.keys()}
    among(Term.objects.all(), "document", refiled).update(unplaced=True)
    among(Document.objects.filter(pending=False), "pk", refiled).update(pending=True)


def _drop_redirects_from(documents: list[SourceDocument]) -> None:
    places = {(document.site, document.title) for document in documents if document.wiki}
    rows = among(Redirect.objects.values_list("pk", "site", "title"), "title", (title for _, title in places))
    among(Redirect.objects.all(), "pk", (pk for pk, site, title in rows if (site, title) in places)).delete()
