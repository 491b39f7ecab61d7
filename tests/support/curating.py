"""Workspaces made by the real storing and settling steps, from findings written by hand."""

import html

from django.contrib.messages import get_messages

from classifiers.models import Threshold
from classifiers.scoring.versions import active_model
from ontology_builder.services.settling import settle
from relations.models import Document, Evidence, Term, Triple
from relations.models.triples import WITHDRAWN
from relations.ontology.checks import in_use
from relations.proposers.storing import store_findings
from relations.values.documents import SourceDocument
from relations.values.findings import Finding, Mention
from relations.values.vocabulary import RELATIONS
from relations.vocabulary import reads_as
from review.models import Change, Vote
from tests.support.pages import store_pages

HIGH, LOW = 0.95, 0.4  # either side of the threshold


def build(title, *claims, categories=()):
    """A page with a sentence for each (subject, relation, object, score)."""
    for lane in RELATIONS:
        manual = {"accept_from": 0.8, "standing": "manual"}
        Threshold.objects.update_or_create(manual, model=active_model(), lane=lane)
    findings = [_finding(*claim) for claim in claims]
    text = " ".join(finding.sentence for finding in findings)
    store_pages([SourceDocument(title, text, f"https://wiki.example/{title}", tuple(categories))])
    store_findings({Document.objects.get(title=title).pk: findings})
    settle()


def _finding(subject, relation, object, score):
    sentence = f"{subject} {reads_as(relation)} {object}."
    mentions = _mention(subject, 0), relation, _mention(object, len(sentence) - len(object) - 1)
    reasons = {"tagger": 1.5, "context": -0.6}
    return Finding(*mentions, sentence, ("patterns",), "be a * of", relation, score, "", reasons)


def _mention(text, start):
    tag, determiner = ("NNP", "") if text[0].isupper() else ("NN", "a")
    return Mention(text, start, start + len(text), False, "", " ".join([tag] * len(text.split())), determiner)


def term(label):
    return Term.objects.filter(label=label).earliest("pk")


def triple(subject, relation, object):
    return Triple.objects.get(subject__label=subject, relation=relation, object__label=object)


def statuses():
    rows = Triple.objects.exclude(WITHDRAWN).values_list("subject__label", "relation", "object__label", "status")
    return {" ".join(claim): status for *claim, status in rows}


def state():
    """All that an undo has to bring back."""
    terms = in_use(Triple.objects.exclude(WITHDRAWN)).order_by("pk")
    return (
        statuses(),
        list(terms.values_list("label", "slug", "kind", "definition", "blocked", "edited", "aliases")),
        list(Evidence.objects.exclude(document=None).order_by("pk").values_list("triple", "document__excluded")),
        list(Vote.objects.filter(current=True).order_by("pk").values_list("pk", "triple")),
    )


def confirm(client, address, **fields):
    """Returns what the page then says."""
    client.cookies.pop("messages", None)
    response = client.post(address, {**fields, "confirm": ""})
    return html.unescape(" ".join(str(message) for message in get_messages(response.wsgi_request)))


def undo(client, change=None):
    change = change or Change.objects.filter(undoes=None, undone_by=None).latest("pk")
    return confirm(client, f"/manage/changes/{change.pk}/undo/")


def text_of(response):
    assert response.status_code == 200
    return html.unescape(response.text)
