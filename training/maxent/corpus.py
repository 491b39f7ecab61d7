"""The labelled leads, parsed and with their candidates.

The text model learns from the extra pages. Each gold page is read by a tagger that left it out, so the gold can teach
the MaxEnt how far to trust each.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from classifiers.scoring import starter
from classifiers.scoring.extraction import Extractor, cached_parser, cached_tagger
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.maxent import MaxEnt
from classifiers.scoring.recipe import Recipe
from relations.language.glossary import Glossary
from relations.language.parsed import ParsedText
from relations.lib.batches import batches
from relations.values.documents import SourceDocument
from relations.values.findings import Finding
from training.gold import LabelledPage, load_extra, load_gold, load_scorer
from training.maxent.examples import Example, ProposedPage, label_page
from training.maxent.fitting import fold_models
from training.maxent.held_out import load_scores


def gold_pages(shared: Path, parser_model: str = "") -> list[ProposedPage]:
    pages, scorer, tagger = load_gold(shared), load_scorer(shared), cached_tagger()
    return [
        label_page(parsed, page, tagger.recall(page["title"], page["text"], scores, _vetting(parsed)), scorer)
        for parsed, page, scores in zip(parsed_pages(pages, parser_model, "Gold"), pages, load_scores(), strict=True)
    ]


def extra_pages(shared: Path, parser_model: str = "") -> list[ProposedPage]:
    pages, scorer, tagger = load_extra(shared), load_scorer(shared), cached_tagger()
    return [
        label_page(parsed, page, tagger.read(page["title"], page["text"], _vetting(parsed)), scorer)
        for parsed, page in zip(parsed_pages(pages, parser_model, "Extra"), pages, strict=True)
    ]


def _vetting(parsed: ParsedText) -> Callable[[str], bool]:
    return Glossary(parsed.document).may_name_topic


def examples_of(pages: Sequence[ProposedPage], knowledge: Knowledge) -> list[Example]:
    return [example for page in pages for example in page.described(knowledge)]


def held_out_findings(shared: Path, floor: float) -> list[tuple[SourceDocument, list[Finding]]]:
    """What a build would find on each gold page if no model had trained on that page."""
    pages, knowledge = gold_pages(shared), Knowledge(**starter.starter_knowledge())
    shipped, recipe = MaxEnt(**starter.starter_weights()), Recipe(starter.PARSER, "", floor)
    models = fold_models(examples_of(pages, knowledge), shipped)
    found = []
    for page in pages:
        # A page with no candidate has no fold, and nothing for a model to score.
        extractor = Extractor(recipe, models.get(page.parsed.document.title, shipped), knowledge)
        found.append((page.parsed.document, list(extractor.findings(page.parsed, page.reading))))
    return found


def parsed_pages(pages: Sequence[LabelledPage], parser_model: str, name: str) -> Iterator[ParsedText]:
    parser = cached_parser(starter.PARSER, parser_model)
    for batch in batches(tqdm(pages, f"{name} pages", unit="page", disable=None), 50):
        sources = [SourceDocument(page["title"], page["text"]) for page in batch]
        yield from map(ParsedText, sources, parser.parse([page.text for page in sources]))
