"""Learns what names can mean, from documents, redirects and people."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, count

from django.db import transaction
from django.db.models import Exists, OuterRef

from relations.core.choice import workspace_core
from relations.core.concepts import Core
from relations.core.recognising import differ_in_kind
from relations.language.glossary import Glossary
from relations.language.spelling import PROPER, fold, in_singular, plain_key, tidy
from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, records, update_rows
from relations.models import Document, Evidence, Meaning, Origin, Redirect, Term, Triple
from relations.terms.adopting import UNTOUCHED, named_by_people, worked_on_by_people
from relations.terms.bearers import Said, classes_of_topic, clues_in
from relations.terms.gazetteer import TITLES, Row, glossaries, load_gazetteer, meanings_of
from relations.terms.labels import LIKELY
from relations.terms.senses import Entry, Sense, document_entries, qualified_sense, titled_sense
from relations.values.documents import qualifier_of

DOCUMENTS_A_BATCH = 2000
# Of the words of two documents with one title, from which they are taken to be about one thing.
SAME_TOPIC = 0.2
REDIRECTS = Meaning.objects.filter(source=Meaning.Source.REDIRECT)


def learn_names() -> None:
    """From the documents that have changed, and from those and the redirects that have not been read before."""
    learnt_title = TITLES.filter(document=OuterRef("pk"), title=OuterRef("title"))
    topical = Document.objects.filter(has_topic=True).exclude(title="")
    titles = dict(topical.exclude(text="").filter(~Exists(learnt_title)).values_list("pk", "title"))
    titles.update(topical.filter(unlearnt=True).values_list("pk", "title"))
    _forget_lost_topics()
    # A bare title is first to claim its key.
    for batch in batches(sorted(titles, key=lambda pk: (titles[pk].endswith(")"), titles[pk])), DOCUMENTS_A_BATCH):
        _learn_documents(batch)
    learnt = REDIRECTS.filter(name=OuterRef("title"), title=OuterRef("target"))
    redirects = Redirect.objects.filter(~Exists(learnt)).values_list("title", flat=True)
    for some in batches(sorted(set(redirects)), DOCUMENTS_A_BATCH):
        _learn_redirects(some)


@transaction.atomic
def _forget_lost_topics() -> None:
    documents = Document.objects.filter(unlearnt=True, has_topic=False)
    with _rereading(list(records(Row, lost := Meaning.objects.filter(document__in=documents)))):
        lost.delete()
    documents.update(unlearnt=False)


@transaction.atomic
def _learn_documents(documents: list[int]) -> None:
    among(Document.objects.all(), "pk", documents).update(unlearnt=False)
    by_document, said, core = glossaries(documents), _likely_statements(documents), workspace_core()
    _free_misleading_synonyms(by_document, said, core)
    topics = _topic_senses({pk: by_document[pk] for pk in documents}, said, core)
    rows = {
        _row(pk, entry): None
        for pk, topic in topics.items()
        for entry in chain(document_entries(by_document[pk], topic), clues_in(said[pk], by_document[pk], topic, core))
    }
    stored = set(records(Row, own := Meaning.objects.filter(document__in=listed(documents))))
    _welcome([row.sense for row in rows if row.source == Meaning.Source.TITLE and row not in stored])
    with _rereading(stored ^ rows.keys()):
        own.delete()
        insert_rows(Meaning, Row._fields, rows)


def _likely_statements(documents: list[int]) -> defaultdict[int, list[Said]]:
    """By the starter's scores, so that retraining moves no mention."""
    likely = Evidence.objects.filter(origin=Origin.TEXT, starter_score__gte=LIKELY, doubt="")
    fields = ("document", "subject_text", "subject_is_topic", "relation", "object_text", "object_is_topic")
    said = defaultdict(list)
    for document, *values in among(likely, "document", documents).values_list(*fields):
        said[document].append(Said(*values))
    return said


def _free_misleading_synonyms(documents: dict[int, Glossary], said: Mapping[int, list[Said]], core: Core) -> None:
    """An imported synonym gives way to a page of that name, if that is about another kind of thing."""
    topics = {fold(each.topic): pk for pk, each in documents.items()}
    for synonym in among(Meaning.objects.filter(imported=True), "folded", topics):
        ours = classes_of_topic(said[topics[synonym.folded]])
        theirs = Triple.objects.filter(subject__key=synonym.key, relation="isa").exclude(known_from="")
        is_label = fold(in_singular(synonym.full_name.lower())) == fold(in_singular(synonym.name.lower()))
        if not is_label and differ_in_kind(ours, theirs.values_list("object__label", flat=True), core):
            synonym.delete()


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


def _topic_senses(documents: dict[int, Glossary], said: Mapping[int, list[Said]], core: Core) -> dict[int, Sense]:
    """Two pages are about two things, unless one is like a copy of the other. A page keeps its key, even if moved."""
    stored = records(Row, among(TITLES, "document", documents))
    senses = {
        row.document: row.sense._replace(title=documents[row.document].document.title) for row in stored if row.document
    }
    new = {pk: each for pk, each in documents.items() if pk not in senses}
    wanted = {pk: titled_sense(each.document.title, each.topic, stored=True) for pk, each in new.items()}
    wanted |= worked_on_by_people(wanted, said, core) | named_by_people(new, wanted)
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
    if one.document.is_manual or other.document.is_manual:
        # A team calls one thing by one name. An article's namesake has only a paragraph by which to be told from it.
        is_alike = one.likeness(other, one.document.title) >= SAME_TOPIC / 3
        return is_alike or one.document.is_manual == other.document.is_manual
    return one.document.text == other.document.text or one.likeness(other, one.document.title) >= SAME_TOPIC


@transaction.atomic
def _learn_redirects(titles: list[str]) -> None:
    redirects = sorted(among(Redirect.objects.values_list("title", "target", "site"), "title", titles))
    gazetteer = load_gazetteer((), (target for _, target, _ in redirects))
    entries = (Entry(title, "redirect", gazetteer.sense_of_title(to, to, site)) for title, to, site in redirects)
    rows = list(dict.fromkeys(_row(None, entry) for entry in entries))
    with _rereading(rows):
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


@contextmanager
def _rereading(changed: Collection[Row]) -> Iterator[None]:
    """A new meaning may be the one that earlier documents had in mind, and a lost one leaves its mentions free."""
    if not Term.objects.exists():
        yield
        return
    names = {row.folded for row in changed}
    before = set(meanings_of(names))
    yield
    after = set(meanings_of(names))
    news = before ^ after
    among(Term.objects.all(), "key", {row.key for row in news if row.source not in Meaning.CLUES}).update(outdated=True)
    names = {row.folded for row in news}
    rows = [row for row in before | after if row.folded in names]
    keys = {key for row in rows for key in (row.key, row.folded, plain_key(row.name))}
    concepts = filter(None, map(workspace_core().by_name.get, keys))
    reread_mentions(keys.union(plain_key(concept.label) for concept in concepts))


def reread_mentions(keys: Collection[str]) -> None:
    """At the next resolution. Terms that people have worked on stay put."""
    terms = list(among(UNTOUCHED.values_list("pk", flat=True), "key", keys))
    for side in ("subject", "object"):
        mentions = among(Evidence.objects.filter(origin=Origin.TEXT), f"triple__{side}", terms)
        stale = dict(mentions.values_list("pk", "triple"))
        among(Evidence.objects.all(), "pk", stale).update(triple=None)
        among(Triple.objects.all(), "pk", stale.values()).update(outdated=True)
    among(Term.objects.all(), "pk", terms).update(outdated=True)
