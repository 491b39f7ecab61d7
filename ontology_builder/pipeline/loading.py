"""Loads all that extracting some documents needs."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import QuerySet

from relations.models import Document, DocumentCategory, OutsideCandidate, Passage, PassageMemory
from relations.models.documents import links_from
from relations.values.documents import Section
from relations.values.findings import Memory, Work


def work_for(documents: QuerySet[Document]) -> dict[int, Work]:
    sources = {document.pk: document.as_source() for document in documents.order_by("pk")}
    claims, categories, sections = defaultdict(list), defaultdict(list), defaultdict(list)
    memories: dict[int, dict[str, Memory]] = defaultdict(dict)
    for candidate in OutsideCandidate.objects.filter(document__in=sources).order_by("pk"):
        claims[candidate.document_id].append(candidate.as_claim())
    for pk, name in DocumentCategory.objects.filter(document__in=sources).values_list("document", "name"):
        categories[pk].append(name)
    for passage in Passage.objects.filter(document__in=sources):
        sections[passage.document_id].append(Section(passage.heading, passage.text, links_from(passage.links)))
    for each in PassageMemory.objects.filter(document__in=sources):
        memories[each.document_id][each.passage] = Memory(each.stamp, each.tagged, bytes(each.scores))
    return {
        pk: Work(
            replace(source, categories=tuple(sorted(categories[pk])), sections=tuple(sorted(sections[pk]))),
            claims[pk],
            memories[pk],
        )
        for pk, source in sources.items()
    }
