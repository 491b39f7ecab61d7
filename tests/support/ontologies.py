import io

from rdflib import Graph, Namespace, URIRef

from ontology_builder.services.settling import settle
from relations.language.spelling import slug_of
from relations.models import Document, Evidence, Term, Triple
from relations.rdf.metadata import Metadata
from relations.rdf.write.contents import Options
from relations.rdf.write.files import export
from review.decisions.votes import cast
from tests.support.factories import make_page, make_term, make_triple

IT = Namespace(Metadata().base_iri)
ONTOLOGY = URIRef(Metadata().ontology_iri)
OB = Namespace(Metadata().schema)
READERS = {".owl": "xml", ".rdf": "xml", ".ttl": "turtle", ".nt": "nt", ".jsonld": "json-ld"}
AWKWARD_NAMES = (
    *(".NET", "TCP/IP", "C++", "C#", "C", 'say "hi"', "<b>&amp;]]>", "bell\x07\x1b[0m", "two\r\nlines", " padded "),
    *("数据库", "база данных", "خوارزمية", "😀", "100%", "a\\b", "-", "Node.js.", "obsolete hardware", "\x01\ufffe"),
    *("produces", "score", "license"),
)


def fact(subject, relation, object, score=1.0, **fields):
    """A triple that the model accepts."""
    triple = make_triple(subject, relation, object, score, **fields)
    Document.objects.filter(title=subject).update(url=f"https://en.wikipedia.org/wiki/{subject}")
    return triple


def judged(user, subject, relation, object, verdict="accept", score=0.4):
    triple = fact(subject, relation, object, score)
    cast(user, triple, verdict)
    return triple


def state(title, subject, relation, object, score=0.4):
    """A build that finds one statement on the page `title`."""
    sentence = f"{subject} is a {object}."
    page = make_page(title, sentence)
    words = {"subject_text": subject, "relation": relation, "object_text": object, "sentence": sentence}
    scores = {"lane": relation, "score": score, "starter_score": score}
    evidence = Evidence.objects.create(document=page, subject_is_topic=title.startswith(subject), **words, **scores)
    settle()
    return Triple.objects.get(evidence=evidence)


def state_again(triple, title, **fields):
    page = make_page(title, "", url=f"https://example.org/{title}")
    evidence = triple.evidence.order_by("pk").first()
    evidence.pk, evidence.document = None, page
    evidence.save()
    Evidence.objects.filter(pk=evidence.pk).update(sentence=f"From {title}.", **fields)


def small_ontology():
    for name in ("Firefox", "Mozilla", "Gecko"):
        make_term(name, kind=Term.Kind.INDIVIDUAL)
    make_term("web browser", aliases=["browser"], definition="It shows pages.", url="https://example.org/Web browser")
    make_term("viewing pages", is_purpose=True)
    fact("web browser", "isa", "application")
    fact("Firefox", "isa", "web browser")
    fact("web browser", "usedFor", "viewing pages")
    fact("Firefox", "provides", "tab")
    fact("layout engine", "provides", "Gecko")
    fact("Mozilla", "produces", "Firefox")


def awkward_ontology():
    for number, name in enumerate(AWKWARD_NAMES):
        triple = fact(f"term {number}", ("isa", "usedFor")[number % 2], f"parent {number % 3}")
        details = {"label": name, "aliases": [name * 2], "definition": name, "url": f"https://example.org/{name}"}
        kind = Term.Kind.INDIVIDUAL if number % 3 else Term.Kind.CLASS
        Term.objects.filter(pk=triple.subject_id).update(slug=f"{slug_of(name)}{number}", kind=kind, **details)
        Document.objects.filter(title=f"term {number}").update(title=name, url=name)
        Triple.objects.filter(pk=triple.pk).update(decider="import", known_from=name)
        triple.evidence.update(sentence=f"{name} is here.", subject_text=name)


def exported(suffix, metadata=None, **options):
    file = io.BytesIO()
    export(file, suffix, Options(**options), metadata)
    return file.getvalue()


def graph_of(suffix=".nt", metadata=None, **options):
    return Graph().parse(data=exported(suffix, metadata, **options), format=READERS[suffix])
