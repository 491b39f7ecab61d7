"""Stores pages and redirects. Storing the same again changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, records
from relations.lib.counting import some_of
from relations.lib.locks import lock
from relations.models import Page, PageCategory, Redirect, Term
from relations.sources.recognising import Stored, earlier_version, identity_after
from relations.values.pages import Gone, Identity, Source, SourcePage, SourceRedirect, site_of

BATCH = 500
# The lock that jobs store under. On PostgreSQL two could otherwise add one page twice, or deadlock on shared triples.
STORING = "storing"
READ_FIELDS = ("title", "text", "links", "bold_names")  # what extraction reads of a page


@dataclass
class Intake:
    """What storing did to the workspace's pages."""

    new: int = 0
    unchanged: int = 0
    replaced: list[str] = field(default_factory=list)
    emptied: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)  # new, beside another page of their title

    def __str__(self) -> str:
        changed = len(self.replaced) + len(self.emptied)
        named = {
            "Replaced": self.replaced,
            "No longer articles, so emptied": self.emptied,
            "Added beside another page of the same title": self.namesakes,
        }
        counts = f"Pages: {self.new:,} new, {changed:,} changed, {self.unchanged:,} unchanged."
        return " ".join([counts, *(f"{heading}: {some_of(titles)}." for heading, titles in named.items() if titles)])


class PageStore:
    """Stores one reading of some sources. New and changed pages become pending."""

    def __init__(self, identities: Collection[Identity]) -> None:
        self.intake = Intake()
        self._coming = identities
        self._claimed: set[int] = set()  # the stored pages that this reading has a version of

    def add(self, pages: Iterable[SourcePage]) -> None:
        for batch in batches(pages, BATCH):
            with lock(STORING), transaction.atomic():
                self._add(batch)

    def add_redirects(self, redirects: Iterable[SourceRedirect]) -> None:
        for batch in batches(redirects, BATCH):
            rows = (Redirect(title=each.title, site=each.site, target=each.target) for each in batch)
            Redirect.objects.bulk_create(
                rows, update_conflicts=True, unique_fields=["title", "site"], update_fields=["target"]
            )
            places = {(each.site, each.title) for each in batch}
            articles = among(Page.objects.exclude(revision=None).exclude(text=""), "title", (t for _, t in places))
            for stored in list(records(Stored, articles)):
                if (site_of(stored.url, stored.title), stored.title) in places:
                    self._empty(stored, None)

    def empty(self, gone: Iterable[Gone]) -> None:
        for identity, revision in gone:
            for stored in list(records(Stored, Page.objects.filter(**identity._asdict()))):
                self._empty(stored, revision)

    def _add(self, pages: list[SourcePage]) -> None:
        by_identity, by_title = _stored_near(pages)
        ids, new = {}, []
        for page in pages:
            free = [each for each in by_title[page.title] if self._is_free(each)]
            stored = earlier_version(page, by_identity, free)
            if stored and stored.pk not in self._claimed:
                self._claimed.add(stored.pk)
                ids[page.identity] = stored.pk
                self._update(stored, page)
            else:
                new.append(page)
        ids |= self._insert(new, by_title)
        _store_categories({ids[page.identity]: page.categories for page in pages})
        _drop_redirects_from(pages)

    def _is_free(self, stored: Stored) -> bool:
        return stored.pk not in self._claimed and stored.identity not in self._coming

    def _insert(self, pages: list[SourcePage], by_title: Mapping[str, list[Stored]]) -> dict[Identity, int]:
        insert_rows(Page, Stored._fields[1:], (_as_stored(page)[1:] for page in pages))
        titles = Counter(page.title for page in pages)
        self.intake.new += len(pages)
        self.intake.namesakes += [title for title, count in titles.items() if count > 1 or by_title.get(title)]
        rows = _with_identities([page.identity for page in pages]).values_list("source", "key", "pk")
        ids = {Identity(source, key): pk for source, key, pk in rows}
        self._claimed.update(ids.values())
        return ids

    def _update(self, stored: Stored, page: SourcePage) -> None:
        source, key = identity_after(page, stored)
        url, wiki = page.url or stored.url, page.wiki or stored.wiki
        now = _as_stored(page)._replace(pk=stored.pk, source=source, key=key, url=url, wiki=wiki)
        changes = {name: value for name, value in now._asdict().items() if value != getattr(stored, name)}
        # Most edits to an article leave its lead alone.
        if changes.keys().isdisjoint(READ_FIELDS):
            self.intake.unchanged += 1
        elif stored.source == Source.CANDIDATES:
            self.intake.new += 1
        else:
            self.intake.replaced.append(page.title if page.title == stored.title else f"{stored.title} → {page.title}")
        _change(stored, changes)

    def _empty(self, stored: Stored, revision: int | None) -> None:
        """The row stays, as people's additions may cite it."""
        if stored.pk not in self._claimed:
            self._claimed.add(stored.pk)
            self.intake.emptied += [stored.title] if stored.text else []
            _change(
                stored, {"revision": revision} | ({"text": "", "links": [], "bold_names": []} if stored.text else {})
            )


def _as_stored(page: SourcePage) -> Stored:
    links, names = [list(link) for link in page.links], list(page.bold_names)
    return Stored(0, *page.identity, page.title, page.text, links, names, page.url, page.wiki, page.revision)


def _with_identities(identities: Collection[Identity]) -> QuerySet[Page]:
    keys = defaultdict(list)
    for source, key in identities:
        keys[source].append(key)
    return Page.objects.filter(Q(pk__in=[]) | Q.create([Q(source=s, key__in=listed(k)) for s, k in keys.items()], Q.OR))


def _stored_near(pages: list[SourcePage]) -> tuple[dict[Identity, Stored], defaultdict[str, list[Stored]]]:
    """The stored pages that have these pages' identities, and those that have their titles."""
    identities = [identity for page in pages for identity in (page.identity, page.formerly) if identity]
    by_title = defaultdict(list)
    for stored in records(Stored, among(Page.objects.order_by("pk"), "title", (page.title for page in pages))):
        by_title[stored.title].append(stored)
    return {stored.identity: stored for stored in records(Stored, _with_identities(identities))}, by_title


@transaction.atomic
def _change(stored: Stored, changes: dict[str, Any]) -> None:
    if not changes.keys().isdisjoint(READ_FIELDS):
        changes["pending"] = True
    if changes:
        Page.objects.filter(pk=stored.pk).update(**changes)
    if not changes.keys().isdisjoint(("title", "text", "url")):  # a term has its definition and address from these
        Term.objects.filter(page=stored.pk).update(outdated=True)


def _store_categories(categories: Mapping[int, Iterable[str]]) -> None:
    wanted = {(page, name) for page, names in categories.items() for name in names}
    rows = PageCategory.objects.filter(page__in=list(categories)).values_list("pk", "page", "name")
    stored = {(page, name): pk for pk, page, name in rows}
    among(PageCategory.objects.all(), "pk", (pk for key, pk in stored.items() if key not in wanted)).delete()
    insert_rows(PageCategory, ("page", "name"), sorted(wanted - stored.keys()))


def _drop_redirects_from(pages: list[SourcePage]) -> None:
    places = {(page.site, page.title) for page in pages if page.wiki}
    rows = among(Redirect.objects.values_list("pk", "site", "title"), "title", (title for _, title in places))
    among(Redirect.objects.all(), "pk", (pk for pk, site, title in rows if (site, title) in places)).delete()
