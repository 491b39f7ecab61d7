"""The workspace that the second MaxEnt learns from: the labelled leads, and no others."""

import json
import tempfile
from pathlib import Path

from django.conf import settings

from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.building import add_sources, extract
from ontology_builder.services.workspace import prepare
from relations.models import Document
from relations.proposers.storing import store_findings
from relations.sources.options import SourceOptions
from training.gold import load_extra, load_gold
from training.maxent.corpus import held_out_findings


def build(shared: Path) -> None:
    """The gold leads are scored out of fold, as new pages would be. The others cannot be."""
    prepare()
    titles = {page["title"] for page in (*load_gold(shared), *load_extra(shared))}
    with (
        (shared / "wikipedia" / "leads.jsonl").open(encoding="utf-8") as lines,
        tempfile.TemporaryDirectory() as folder,
    ):
        leads = Path(folder, "leads.jsonl")
        leads.write_text("".join(line for line in lines if json.loads(line)["title"] in titles), encoding="utf-8")
        add_sources([str(leads)], SourceOptions(url_prefix="https://en.wikipedia.org/wiki/"), Progress())
    ids = dict(Document.objects.values_list("title", "pk"))
    store_findings({ids[page.title]: found for page, found in held_out_findings(shared, settings.CANDIDATE_FLOOR)})
    extract(Progress())
