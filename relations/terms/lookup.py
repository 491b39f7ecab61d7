"""Terms and triples by name: for people's fixes, imported votes and imported ontologies."""

from collections.abc import Collection, Iterable
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Q

from relations.language.glossary import Glossary
from relations.language.spelling import abbreviates, as_activity, fold, in_singular, tidy
from relations.lib.bulk import among
from relations.lib.errors import UserError
from relations.models import Document, Evidence, Term, Triple
from relations.terms.gazetteer import load_gazetteer
from relations.terms.reader import Reader
from relations.terms.senses import Gazetteer, Sense, Use
from relations.terms.storing import find_terms, make_terms, surviving
from relations.terms.triples import triples_for
from relations.values.documents import SourceDocument, qualifier_of, topic_name


def find_term(name: str, document: Document | None = None) -> Term | None:
    """`document` is where the name was read, which tells homonyms apart."""
    found = _find([name], document)[0].get(name) if name.strip() else None
    return Term.objects.get(pk=found) if found else None


def terms_found(names: Iterable[str]) -> dict[str, int]:
    """The id of each name's term, for those that have one."""
    return _find([name for name in names if name.strip()], None)[0]


def terms_meant(names: list[str]) -> dict[str, int | str]:
    """The id of each name's term or, if it has none yet, the key that it would get."""
    found, senses = _find(names, None)
    return {name: found.get(name) or senses[name].key for name in names}


def term_named(name: str, document: Document | None = None) -> Term:
    return Term.objects.get(pk=terms_named([name], document)[name])


def terms_named(names: Iterable[str], document: Document | None = None) -> dict[str, int]:
    """The id of each name's term. Those that have none are given one."""
    names = list(dict.fromkeys(names))
    if not all(name.strip() for name in names):
        raise UserError("A term needs a name.")
    try:
        return _find_or_make(names, document)
    except IntegrityError:
        # Somebody else has made one of them meanwhile.
        return _find_or_make(names, document)


@transaction.atomic
def _find_or_make(names: list[str], document: Document | None) -> dict[str, int]:
    found, senses = _find(names, document)
    missing = {name: sense for name, sense in senses.items() if name not in found}
    if not missing:
        return found
    made = make_terms({sense.key: [(sense, Use(name))] for name, sense in missing.items()})
    return found | {name: made[sense.key] for name, sense in missing.items()}


def _find(names: list[str], document: Document | None) -> tuple[dict[str, int], dict[str, Sense]]:
    reader = Reader(
        Glossary(document.as_source() if document else SourceDocument("", "")), document.pk if document else None
    )
    uses = [Use(name) for name in names]
    gazetteer = load_gazetteer(reader.names_needed(uses), {*reader.titles_needed(uses), *names})
    senses = {use.text: _sense(reader, use, gazetteer) for use in uses}
    by_key = find_terms({sense.key for sense in senses.values()})
    by_sense = {name: by_key[sense.key] for name, sense in senses.items() if sense.key in by_key}
    labelled = among(Term.objects.order_by("-pk").values_list("label", "pk", "merged_into"), "label", names)
    by_label = {label: surviving(winner) if winner else pk for label, pk, winner in labelled}
    if document is None:
        return by_sense | by_label, senses
    pinned = {text: surviving(term) for text, term in document.pins.filter(text__in=names).values_list("text", "term")}
    return by_label | by_sense | pinned, senses


def _sense(reader: Reader, use: Use, gazetteer: Gazetteer) -> Sense:
    """A name with a qualifier is a title, whether or not its document is stored."""
    name = " ".join(use.text.split())
    qualifier = qualifier_of(name)
    if qualifier and not abbreviates(qualifier, topic_name(name)):
        return gazetteer.sense_of_title(name, topic_name(name))._replace(title="")
    return reader.sense_of(use, gazetteer)


def find_triple(subject: str, relation: str, object: str, document: Document | None = None) -> Triple | None:
    """The names may be the terms' labels, or a document's own words."""
    if not (subject.strip() and object.strip()):
        return None
    objects = [object] if relation == "isa" else [object, as_activity(tidy(object))]
    found, _ = _find([subject, *objects], document)
    triples = Triple.objects.filter(relation=relation).order_by("withdrawn", "-score", "lottery")
    ends = [found[name] for name in objects if name in found]
    if exact := triples.filter(subject=found.get(subject), object__in=ends).first():
        return exact
    # One of the names means something else on its document than it does alone.
    stated = Evidence.objects.filter(Q(triple__subject=found.get(subject, 0)) | Q(triple__object__in=ends))
    same_words = stated.filter(subject_text__iexact=subject, object_text__iexact=object)
    return triples.filter(pk__in=same_words.values("triple")).first()


def triple_between(subject: Term, relation: str, object: Term) -> Triple:
    """A new one stays withdrawn until it has evidence and has been refreshed."""
    with suppress(IntegrityError), transaction.atomic():
        triples_for({(subject.pk, relation, object.pk): []})
    return Triple.objects.get(subject=subject, relation=relation, object=object)


def term_as_typed(name: str, document: Document | None, unlike: Collection[Term] = ()) -> Term:
    """A new one is labelled just so. It is also new if `name` only respells one of the terms that it is `unlike`."""
    if not any(map(str.isalnum, name)):
        raise UserError(f"“{name}” is no term. It needs a letter or a digit.")
    found = find_term(name, document)
    if found and (found.label == name or found not in unlike or not _respells(name, found.label)):
        return found
    if not found:
        made = term_named(name, document)
    else:
        key = f"|{name}"
        made = Term.objects.get(pk=(find_terms([key]) or make_terms({key: [(Sense(key, name), Use(name))]}))[key])
    if made.label != name and _respells(name, made.label) and not made.title:
        made.label = name
        made.save(update_fields=["label"])
    return made


def _respells(name: str, label: str) -> bool:
    return fold(in_singular(tidy(name).lower())) == fold(in_singular(tidy(label).lower()))
