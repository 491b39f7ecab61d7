"""A term that people have had a hand in keeps its IRI, so a later page about that thing joins it."""

from collections.abc import Mapping

from django.db.models import Exists, OuterRef, Q

from relations.core.concepts import Core
from relations.core.recognising import agree_in_kind
from relations.language.glossary import CUE, Glossary
from relations.language.spelling import fold, plain_key
from relations.lib.bulk import among
from relations.models import Meaning, Term, Triple
from relations.models.triples import ACCEPTED, MACHINE_STATUSES
from relations.terms.bearers import Said, classes_of_topic
from relations.terms.senses import Sense
from relations.values.documents import qualifier_of, topic_name
from relations.values.field import HOME_QUALIFIERS

JUDGED = Triple.objects.exclude(status__in=MACHINE_STATUSES)
UNTOUCHED = Term.objects.filter(
    Q(edited=[], imported_iri="", blocked=False, released_names=None, absorbed=None)
    & ~Exists(JUDGED.filter(subject=OuterRef("pk")))
    & ~Exists(JUDGED.filter(object=OuterRef("pk")))
)


def worked_on_by_people(senses: dict[int, Sense], said: Mapping[int, list[Said]], core: Core) -> dict[int, Sense]:
    """ "Firebird (database server)" joins a judged or released Firebird, if that is the same kind of thing."""
    names = {pk: topic_name(sense.name) for pk, sense in senses.items() if qualifier_of(sense.name)}
    linked = set(among(Term.objects.values_list("key", flat=True), "key", (senses[pk].key for pk in names)))
    homeless = Term.objects.filter(kind=Term.Kind.INDIVIDUAL, title="", merged_into=None)
    worked_on = homeless.exclude(Exists(UNTOUCHED.filter(pk=OuterRef("pk"))))
    keys = set(among(worked_on.values_list("key", flat=True), "key", map(plain_key, names.values())))
    return {
        pk: Sense(key, name, senses[pk].title)
        for pk, name in names.items()
        if (key := plain_key(name)) in keys
        and senses[pk].key not in linked
        and _is_same_kind([qualifier_of(senses[pk].title), *classes_of_topic(said[pk])], key, core)
    }


def _is_same_kind(wordings: list[str], key: str, core: Core) -> bool:
    classes = list(ACCEPTED.filter(subject__key=key, relation="isa").values_list("object__label", flat=True))
    shares_a_class = not set(map(plain_key, wordings)).isdisjoint(map(plain_key, classes))
    return shares_a_class or agree_in_kind(wordings, classes, core)


def named_by_people(documents: dict[int, Glossary], senses: dict[int, Sense]) -> dict[int, Sense]:
    """A document joins the imported or renamed term of its name, unless its qualifier suggests something else."""
    rows = Meaning.objects.filter(source=Meaning.Source.PERSON).order_by("key").values_list("name", "key")
    keys = {
        plain_key(name): key for name, key in among(rows, "folded", {fold(each.topic) for each in documents.values()})
    }
    adopted = {}
    for pk, each in documents.items() if keys else ():
        key, qualifier = keys.get(plain_key(each.topic)), qualifier_of(each.document.title)
        if key and (not qualifier or qualifier in HOME_QUALIFIERS or _is_said_of(qualifier, key)):
            adopted[pk] = senses[pk]._replace(key=key)
    return adopted


def _is_said_of(qualifier: str, key: str) -> bool:
    known = Term.objects.filter(key=key).values_list("definition", "as_subject__object__label")
    said = " ".join(words or "" for row in known for words in row)
    return not set(CUE.findall(qualifier.lower())).isdisjoint(CUE.findall(said.lower()))
