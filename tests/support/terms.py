"""Builds workspaces from pages whose findings are written out, so that no parser is needed."""

from ontology_builder.services.settling import settle
from relations.models import Document, Evidence, Term, Triple
from relations.models.triples import IN_ONTOLOGY
from relations.proposers.storing import store_findings
from relations.values.documents import Link, SourceDocument, topic_name
from relations.values.findings import Finding, Mention
from tests.support.pages import store_pages


def mention(words, title):
    """Words may follow "a " or "the ", or "to " if they start with a verb."""
    first, _, rest = words.partition(" ")
    lead, text = (first, rest) if first in ("a", "an", "the", "to") else ("", words)
    tags = ["NN" if word.islower() else "NNP" for word in text.split()]
    if lead == "to":
        lead, tags[0] = "", "VB"
    return Mention(text, None, None, text.lower() == topic_name(title).lower(), "", " ".join(tags), lead)


def finding(title, sentence, subject, relation, object, score=0.999, doubt="", lane=None):
    ends = mention(subject, title), mention(object, title)
    return Finding(ends[0], relation, ends[1], sentence, ("patterns",), "", lane or relation, score, doubt, {})


def store(title, text, *claims, links=None, bold=()):
    """Each claim is (subject, relation, object), and perhaps a score, a doubt and a lane."""
    spans = tuple(Link(text.index(words), text.index(words) + len(words), to) for words, to in (links or {}).items())
    url = "https://en.wikipedia.org/wiki/" + title.replace(" ", "_")
    store_pages([SourceDocument(title, text, url, links=spans, bold_names=tuple(bold))])
    page = Document.objects.get(title=title)
    store_findings({page.pk: [finding(title, text, *claim) for claim in claims]})
    return page


def build(*arguments, **options):
    page = store(*arguments, **options)
    settle()
    return page


def term_of(title, text):
    """The term that these words on this page were given."""
    evidence = Evidence.objects.filter(document__title=title)
    if found := evidence.filter(subject_text=text).first():
        return found.triple.subject
    return evidence.filter(object_text=text).first().triple.object


def triple(subject, relation, object):
    return Triple.objects.get(subject__label=subject, relation=relation, object__label=object)


def accepted(**filters):
    rows = Triple.objects.filter(status__in=IN_ONTOLOGY, **filters)
    return set(rows.values_list("subject__label", "object__label"))


def snapshot():
    """Everything that resolving decides, with no row ids."""
    terms = Term.objects.values_list("slug", "key", "label", "kind", "aliases", "title", "definition", "document_count")
    fields = ("subject__slug", "relation", "object__slug", "score", "lane", "hold", "withdrawn", "lottery", "status")
    return sorted(terms), sorted(Triple.objects.values_list(*fields))
