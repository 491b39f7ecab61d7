"""Draws samples of an export to judge: `python -m training.export_samples SHARED WHAT`.

It reads the workspace that `ONTOLOGY_BUILDER_HOME` names. WHAT is `well_known` or `unseen_facts`.
"""

import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import training.with_django  # noqa: F401

# isort: split
from relations.models import Evidence
from relations.rdf.metadata import stored_metadata
from relations.rdf.write.contents import Entry, Ontology, Options
from relations.rdf.write.loading import load_ontology, quoted_facts
from training.gold import load_extra, load_gold

TERMS, FACTS, SEED = 100, 200, 2031


def well_known(ontology: Ontology, shared: Path) -> Iterator[str]:
    """Every class of the terms that most pages name. The core's own classes are left out, as no page places them."""
    parents: dict[Entry, list[Entry]] = defaultdict(list)
    for fact in ontology.facts:
        parents[fact.subject] += [fact.object] if fact.relation == "isa" else []
    ends = Evidence.objects.exclude(document=None).values_list("document", "triple__subject", "triple__object")
    mentions = Counter(term for _, term in {(page, term) for page, *terms in ends for term in terms})

    def above(entry: Entry) -> set[Entry]:
        return {each for parent in parents.get(entry, ()) for each in (parent, *above(parent))}

    placed = (entry for entry in ontology.entries if parents.get(entry) and not entry.concept)
    for entry in sorted(placed, key=lambda entry: -mentions[entry.id])[:TERMS]:
        yield from sorted(f"{entry.label} < {each.label}" for each in above(entry))


def unseen_facts(ontology: Ontology, shared: Path) -> Iterator[str]:
    """Facts whose best sentence is on a page that no model trained on."""
    trained = {page["title"] for page in (*load_gold(shared), *load_extra(shared))}
    lines = [
        f"{fact.subject.label} | {fact.relation} | {fact.object.label} | {quotes[0].page}: {quotes[0].sentence}"
        for fact, quotes in quoted_facts(ontology.facts, Options())
        if quotes and quotes[0].page and quotes[0].page not in trained
    ]
    yield from random.Random(SEED).sample(lines, min(FACTS, len(lines)))


SAMPLES = {each.__name__: each for each in (well_known, unseen_facts)}

if __name__ == "__main__":
    print(*SAMPLES[sys.argv[2]](load_ontology(Options(), stored_metadata()), Path(sys.argv[1])), sep="\n")
