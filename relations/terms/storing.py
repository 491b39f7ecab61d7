"""Finds, makes and describes the stored terms, in bulk."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from urllib.parse import quote

from django.db import transaction

from relations.language.spelling import in_singular, slug_of
from relations.lib.batches import batches
from relations.lib.bulk import among, insert_rows, listed, update_rows
from relations.models import Evidence, Meaning, Page, Term, Triple
from relations.terms.description import CREDIBLE, LIKELY, aliases_of, is_individual, is_purpose, label_of
from relations.terms.glossary import first_sentence
from relations.terms.parents import family_of
from relations.terms.senses import Sense, Use

Readings = Mapping[str, list[tuple[Sense, Use]]]  # by key

USE_FIELDS = ("text", "tags", "determiner", "is_topic", "link")
MANY_PAGES = 100  # one more mention tells nothing new about a term that so many pages name
TERMS_A_BATCH = 5000


class Description(NamedTuple):
    label: str
    kind: str
    is_purpose: bool
    aliases: list[str]
    definition: str
    title: str
    url: str
    page: int | None
    page_count: int
    established: bool
    family: str


class Source(NamedTuple):
    """The stored page about a term."""

    page: int | None = None
    url: str = ""
    definition: str = ""


def find_terms(keys: Iterable[str]) -> dict[str, int]:
    """The term that each key stands for, after any merges."""
    found = {}
    for key, pk, winner in among(Term.objects.values_list("key", "pk", "merged_into"), "key", keys):
        found[key] = surviving(winner) if winner else pk
    return found


def surviving(term: int) -> int:
    while winner := Term.objects.values_list("merged_into", flat=True).get(pk=term):
        term = winner
    return term


def make_terms(readings: Readings, link_bases: Mapping[int | None, str] | None = None) -> dict[str, int]:
    """For keys that have no term. `link_bases` has the address under which each page's links lie."""
    names, sources = _stored_names(readings)
    described = {}
    for key, some in readings.items():
        named = names.get(key, [])
        uses = [use for _, use in some]
        own = [(sense, Use(sense.name)) for _, sense in named[:1] if key in sources]
        title = next((sense.title for sense, _ in own + some if sense.title), "")
        source = sources.get(key) or _linked(title, some, link_bases or {})
        described[key] = _describe(label_of(own or some), title, uses, [name for name, _ in named], source)
    slugs = _free_slugs({key: each.label for key, each in described.items()})
    rows = ((key, slugs[key], True, *each) for key, each in described.items())
    insert_rows(Term, ("key", "slug", "unplaced", *Description._fields), rows)
    return dict(among(Term.objects.values_list("key", "pk"), "key", described))


def _describe(label: str, title: str, uses: list[Use], names: list[str], source: Source) -> Description:
    kind = Term.Kind.INDIVIDUAL if is_individual(label, uses) else Term.Kind.CLASS
    if kind == Term.Kind.CLASS and " " in label and not label.islower():
        spellings = [in_singular(use.wording) for use in uses]
        label = label.lower() if spellings.count(label.lower()) > spellings.count(label) else label
    purpose = is_purpose(uses) and not title
    # A page may call its topic "the program": only the names that it defines are aliases.
    names = [*names, *(use.wording for use in uses if not use.is_topic)]
    pages = len({use.page for use in uses if use.score >= CREDIBLE})
    return Description(
        label,
        kind.value,
        purpose,
        aliases_of(label, names),
        source.definition,
        title,
        source.url,
        source.page,
        min(pages, MANY_PAGES),
        bool(title) or pages > 1 or any(use.relation == "isa" and use.score >= LIKELY for use in uses),
        "" if purpose else family_of(label),
    )


def _stored_names(keys: Iterable[str]) -> tuple[dict[str, list[tuple[str, Sense]]], dict[str, Source]]:
    names: dict[str, list[tuple[str, Sense]]] = defaultdict(list)
    pages = {}
    rows = Meaning.objects.values_list("key", "name", "full_name", "title", "source", "page")
    for key, name, full_name, title, source, page in among(rows, "key", keys):
        entry = (name, Sense(key, full_name, title))
        if source == Meaning.Source.TITLE:
            pages[page] = key
            names[key].insert(0, entry)
        else:
            names[key].append(entry)
    texts = among(Page.objects.values_list("pk", "url", "text"), "pk", pages)
    return names, {pages[pk]: Source(pk, url, first_sentence(text)) for pk, url, text in texts}


def _linked(title: str, readings: list[tuple[Sense, Use]], link_bases: Mapping[int | None, str]) -> Source:
    base = title and next((link_bases[use.page] for sense, use in readings if use.page in link_bases), "")
    return Source(url=base + quote(title.replace(" ", "_"), safe="/:(),!*'@$;")) if base else Source()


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


def describe_outdated() -> None:
    for batch in batches(list(Term.objects.filter(outdated=True).values_list("pk", flat=True)), TERMS_A_BATCH):
        describe_again(batch)


@transaction.atomic
def describe_again(terms: Collection[int]) -> None:
    """A label stays, since people know the term by it, unless the term has just got a page of its own."""
    chosen = among(Term.objects.all(), "pk", terms)
    chosen.update(outdated=False, unplaced=True)
    rows = chosen.filter(merged_into=None).values_list("pk", "key", "edited", *Description._fields)
    stored = {pk: (key, edited, Description(*values)) for pk, key, edited, *values in rows}
    names, sources = _stored_names(key for key, _, _ in stored.values() if key)
    uses, absorbed = _uses_of(terms), _absorbed_by(terms)
    changed = {}
    for pk, (key, edited, old) in stored.items():
        named = names.get(key, [])
        own = named[0][1] if key in sources else Sense(key, old.label, old.title)
        others = [name for name, _ in named] + [name for each in absorbed[pk] for name in (each.label, *each.aliases)]
        inherited = next((each for each in (old, *absorbed[pk]) if each.title), old)
        source = sources.get(key) or Source(inherited.page, inherited.url, inherited.definition)
        label = old.label if "label" in edited or old.page else own.name
        new = _describe(label, own.title or inherited.title, uses[pk], others, source)
        kept = [name for name in edited if name in Description._fields] + ([] if uses[pk] else ["kind", "is_purpose"])
        if (new := new._replace(**{name: getattr(old, name) for name in kept})) != old:
            changed[pk] = (old, new)
    update_rows(Term, Description._fields, [(*new, pk) for pk, (_, new) in changed.items()])
    rekinded = [pk for pk, (old, new) in changed.items() if old.kind != new.kind]
    Triple.objects.filter(object__in=listed(rekinded)).update(outdated=True)
    replace_families(new.family for old, new in changed.values() if new.established != old.established)


def replace_families(families: Iterable[str]) -> None:
    """A newly established term may be a closer parent for the terms that end as it does."""
    among(Term.objects.filter(unplaced=False), "family", set(families) - {""}).update(unplaced=True)


def _uses_of(terms: Collection[int]) -> dict[int, list[Use]]:
    uses = defaultdict(list)
    for side in ("subject", "object"):
        fields = (f"triple__{side}", *(f"{side}_{name}" for name in USE_FIELDS), "relation", "starter_score", "page")
        rows = among(Evidence.objects.exclude(page=None).values_list(*fields), f"triple__{side}", terms)
        for term, text, tags, determiner, is_topic, link, relation, score, page in rows:
            uses[term].append(Use(text, tags, determiner, is_topic, link, relation, side == "object", score, page))
    return uses


def _absorbed_by(terms: Collection[int]) -> dict[int, list[Description]]:
    absorbed = defaultdict(list)
    rows = among(Term.objects.order_by("slug").values_list("merged_into", *Description._fields), "merged_into", terms)
    for winner, *values in rows:
        absorbed[winner].append(Description(*values))
    return absorbed
