"""The stored list of what names can mean: learnt from pages and redirects, and read by the batch."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from relations.language.spelling import PROPER, fold, plain_key, tidy
from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, update_rows
from relations.models import Evidence, Meaning, Page, Redirect, Term, Triple
from relations.models.triples import MACHINE_STATUSES
from relations.terms.glossary import CUE, Glossary
from relations.terms.senses import (
    HOME_FIELDS,
    Entry,
    Gazetteer,
    Sense,
    page_entries,
    qualified_sense,
    qualifier_of,
    titled_sense,
)
from relations.values.pages import Link, SourcePage

PAGES_A_BATCH = 2000
WITNESSES = 3  # pages that stand for a meaning when a mention is compared with it
FIELDS = ("page", "name", "folded", "source", "key", "full_name", "title")
TITLES = Meaning.objects.filter(source=Meaning.Source.TITLE)
REDIRECTS = Meaning.objects.filter(source=Meaning.Source.REDIRECT)
Row = tuple[int | None, str, str, str, str, str, str]


def glossaries(pages: Iterable[int]) -> dict[int, Glossary]:
    rows = Page.objects.values_list("pk", "title", "text", "url", "links", "bold_names")
    return {
        pk: Glossary(SourcePage(title, text, url, links=tuple(Link(*link) for link in links), bold_names=tuple(bold)))
        for pk, title, text, url, links, bold in among(rows, "pk", pages)
    }


def learn_names(changed_pages: Collection[int]) -> None:
    """From these pages, and from the pages and redirects that have not been read before."""
    unread = Page.objects.exclude(title="").exclude(text="").filter(~Exists(TITLES.filter(page=OuterRef("pk"))))
    titles = dict(unread.values_list("pk", "title"))
    titles.update(among(Page.objects.exclude(title="").values_list("pk", "title"), "pk", changed_pages))
    # A bare title is first to claim its key.
    for batch in batches(sorted(titles, key=lambda pk: (titles[pk].endswith(")"), titles[pk])), PAGES_A_BATCH):
        _learn_pages(batch)
    learnt = REDIRECTS.filter(name=OuterRef("title"), title=OuterRef("target"))
    redirects = Redirect.objects.filter(~Exists(learnt)).order_by("title").values_list("title", "target")
    for some in batches(list(redirects), PAGES_A_BATCH):
        _learn_redirects(dict(some))


def _learn_pages(pages: list[int]) -> None:
    by_page = glossaries(pages)
    topics = _topic_senses({pk: by_page[pk] for pk in pages})
    rows = [_row(pk, entry) for pk in pages for entry in page_entries(by_page[pk], topics[pk])]
    with transaction.atomic():
        stored = set(Meaning.objects.filter(page__in=listed(pages)).values_list(*FIELDS))
        Meaning.objects.filter(page__in=listed(pages)).delete()
        new = [row for row in rows if row not in stored]
        _welcome([Sense(*row[4:]) for row in new if row[3] == Meaning.Source.TITLE])
        _reread_mentions(new)
        insert_rows(Meaning, FIELDS, rows)


def _welcome(topics: list[Sense]) -> None:
    """What was guessed about these titles, while their pages were missing, now gives way to the pages."""
    redirects = among(Redirect.objects.values("title"), "target", (topic.title for topic in topics))
    REDIRECTS.filter(name__in=redirects).update(title="")
    named = {topic.key.removeprefix(PROPER): topic for topic in topics if topic.key == PROPER + plain_key(topic.name)}
    taken = set(among(Term.objects.values_list("key", flat=True), "key", (topic.key for topic in named.values())))
    # The term keeps its IRI.
    rows = among(Term.objects.filter(kind=Term.Kind.INDIVIDUAL).values_list("key", "pk", "page"), "key", named)
    moves = [(named[key].key, pk) for key, pk, page in rows if not page and named[key].key not in taken]
    update_rows(Term, ["key"], moves)


def _topic_senses(pages: dict[int, Glossary]) -> dict[int, Sense]:
    """Two pages are about two things, so no two get one key. A page keeps the key that it has."""
    stored = TITLES.values_list("page", "key", "full_name", "title")
    senses = {pk: Sense(*sense) for pk, *sense in among(stored, "page", pages)}
    wanted = {pk: titled_sense(each.page.title, each.topic, stored=True) for pk, each in pages.items()}
    wanted |= _named_by_people({pk: each for pk, each in pages.items() if pk not in senses}, wanted)
    taken = set(among(TITLES.values_list("key", flat=True), "key", [sense.key for sense in wanted.values()]))
    for pk, sense in wanted.items():
        if pk not in senses:
            senses[pk] = qualified_sense(sense.title, pages[pk].topic) if sense.key in taken else sense
            taken.add(senses[pk].key)
    return senses


def _named_by_people(pages: dict[int, Glossary], senses: dict[int, Sense]) -> dict[int, Sense]:
    """A page joins the imported or renamed term of its name, unless its qualifier suggests something else."""
    rows = Meaning.objects.filter(source=Meaning.Source.PERSON).order_by("key").values_list("name", "key")
    keys = {plain_key(name): key for name, key in among(rows, "folded", {fold(each.topic) for each in pages.values()})}
    adopted = {}
    for pk, each in pages.items() if keys else ():
        key, qualifier = keys.get(plain_key(each.topic)), qualifier_of(each.page.title)
        if key and (not qualifier or qualifier in HOME_FIELDS or _is_said_of(qualifier, key)):
            adopted[pk] = senses[pk]._replace(key=key)
    return adopted


def _is_said_of(qualifier: str, key: str) -> bool:
    known = Term.objects.filter(key=key).values_list("definition", "as_subject__object__label")
    said = " ".join(words or "" for row in known for words in row)
    return not set(CUE.findall(qualifier.lower())).isdisjoint(CUE.findall(said.lower()))


@transaction.atomic
def _learn_redirects(targets: dict[str, str]) -> None:
    gazetteer = load_gazetteer((), targets.values())
    entries = (Entry(title, "redirect", gazetteer.sense_of_title(to, to)) for title, to in targets.items())
    rows = [_row(None, entry) for entry in entries]
    _reread_mentions(rows)
    among(REDIRECTS, "name", targets).delete()
    insert_rows(Meaning, FIELDS, rows)


def add_names(names: Iterable[tuple[Term, str]]) -> None:
    """Later mentions of each name go to its term, whatever pages say."""
    rows: dict[Row, None] = {}
    for term, name in names:
        if term.key is None:
            term.key = f"|{term.slug}"
            term.save(update_fields=["key"])
        # Without its qualifier, "Java (island)" would take every mention of Java.
        if name.strip() and not qualifier_of(name):
            rows[_row(None, Entry(tidy(name), "person", Sense(term.key, term.label)))] = None
    stored = set(among(Meaning.objects.filter(page=None).values_list(*FIELDS), "folded", {row[2] for row in rows}))
    insert_rows(Meaning, FIELDS, [row for row in rows if row not in stored])


def _row(page: int | None, entry: Entry) -> Row:
    return page, entry.name, fold(tidy(entry.name)), entry.source, *entry.sense


def _reread_mentions(new: list[Row]) -> None:
    """A new meaning may be the one that earlier pages had in mind. Terms that people have worked on stay put."""
    if not Term.objects.exists():
        return
    earlier = set(among(Meaning.objects.values_list("folded", "key"), "folded", {row[2] for row in new}))
    news = [row for row in new if (row[2], row[4]) not in earlier]
    among(Term.objects.all(), "key", {row[4] for row in news}).update(outdated=True)
    changed = {folded for _, name, folded, _, key, *_ in news if key != plain_key(name)}
    keys = {plain_key(row[1]) for row in news if row[2] in changed} | {key for was, key in earlier if was in changed}
    terms = list(among(_untouched_terms().values_list("pk", flat=True), "key", keys))
    for side in ("subject", "object"):
        mentions = Evidence.objects.filter(by_person=False, page__isnull=False, **{f"{side}_is_topic": False})
        rows = among(mentions.values_list("pk", "triple", f"triple__{side}", f"{side}_text"), f"triple__{side}", terms)
        stale = [row for row in rows if row[3].strip() and fold(tidy(row[3])) in changed]
        among(Evidence.objects.all(), "pk", (row[0] for row in stale)).update(triple=None)
        among(Triple.objects.all(), "pk", (row[1] for row in stale)).update(outdated=True)
        among(Term.objects.all(), "pk", {row[2] for row in stale}).update(outdated=True)


def _untouched_terms() -> QuerySet[Term]:
    decided = Triple.objects.exclude(status__in=MACHINE_STATUSES)
    judged = Exists(decided.filter(subject=OuterRef("pk"))) | Exists(decided.filter(object=OuterRef("pk")))
    unedited = Q(edited=[], imported_iri="", blocked=False, released_names=None, absorbed=None)
    return Term.objects.filter(unedited & ~judged)


def load_gazetteer(folded_names: Iterable[str], titles: Iterable[str]) -> Gazetteer:
    """What is known of these names and titles."""
    titles = set(titles)
    redirects = dict(among(Redirect.objects.values_list("title", "target"), "title", titles))
    senses = among(TITLES.values_list("key", "full_name", "title"), "page__title", titles | set(redirects.values()))
    topics = {title: Sense(key, name, title) for key, name, title in senses}

    rows = _few_for_each_meaning(folded_names)
    pages = glossaries({row[0] for row in rows if row[0]})
    spelt_out = _titles_named({row[5] for row in rows if row[3] == Meaning.Source.ACRONYM})
    entries = defaultdict(list)
    for page, name, folded, source, key, full_name, title in rows:
        sense = (source == Meaning.Source.ACRONYM and spelt_out.get(full_name)) or Sense(key, full_name, title)
        entries[folded].append(Entry(name, source, sense, pages.get(page or 0)))
    return Gazetteer(entries, topics, {title: to for title, to in redirects.items() if title not in topics})


def _few_for_each_meaning(folded_names: Iterable[str]) -> list[Row]:
    """Thousands of pages may define "API" alike. Comparing every mention with them all would be quadratic."""
    rows = among(Meaning.objects.values_list("page__title", *FIELDS), "folded", set(folded_names))
    groups: dict[tuple[str, ...], list[tuple[str, Row]]] = defaultdict(list)
    for row in rows:
        groups[row[2:6]].append((row[0] or "", row[1:]))
    return [row for _, some in sorted(groups.items()) for _, row in heapq.nsmallest(WITNESSES, some)]


def _titles_named(names: Collection[str]) -> dict[str, Sense]:
    """The pages whose bare titles are these names, where the name alone would give another key."""
    rows = among(TITLES.filter(key__startswith=PROPER), "folded", map(fold, names))
    senses = {row[0]: Sense(*row[1:]) for row in rows.values_list("folded", "key", "full_name", "title")}
    return {name: senses[fold(name)] for name in names if fold(name) in senses}
