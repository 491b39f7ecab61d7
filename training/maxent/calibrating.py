"""Fits a lead's scores to other kinds of text, on labelled sections that no model has trained on."""

from collections.abc import Sequence
from types import ModuleType

from classifiers.scoring import starter
from classifiers.scoring.extraction import cached_parser, cached_tagger
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.maxent import MaxEnt
from relations.language.glossary import Glossary
from relations.language.parsed import ParsedText
from relations.values.documents import SourceDocument
from relations.values.odds import probability
from relations.values.vocabulary import RELATIONS
from training.gold import LabelledPage
from training.maxent.examples import Example, label_page
from training.maxent.fitting import fit_rows
from training.maxent.measures import Tally, required_facts

ODDS = "log-odds"


def section_examples(
    pages: Sequence[LabelledPage], is_manual: bool, knowledge: Knowledge, scorer: ModuleType
) -> list[Example]:
    """Each is filed under its section's number, since the sections of one page share a title."""
    examples = []
    parses = cached_parser(starter.PARSER, "").parse([page["text"] for page in pages])
    for number, (page, sentences) in enumerate(zip(pages, parses, strict=True)):
        glossary = Glossary(SourceDocument(page["title"], "", is_manual=is_manual))
        parsed = ParsedText(SourceDocument(page["title"], page["text"], is_manual=is_manual), sentences, glossary)
        reading = cached_tagger().read(page["title"], page["text"], glossary.may_name_topic)
        for example in label_page(parsed, page, reading, scorer).described(knowledge):
            example.page, example.hits = str(number), [(str(number), index) for _, index in example.hits]
            examples.append(example)
    return examples


def calibrate(
    examples: Sequence[Example], pages: Sequence[LabelledPage], model: MaxEnt
) -> tuple[dict[str, list[float]], Tally]:
    """Each relation's slope and shift, and the tally of the calibrated scores that can pass the gate."""

    def odds(example: Example) -> float:
        return model.log_odds(example.relation, example.features)

    judged = [example for example in examples if example.teaches]
    rows, relations = [{ODDS: odds(each)} for each in judged], [each.relation for each in judged]
    fitted = fit_rows(rows, relations, [each.label for each in judged], 1, 0.3)
    lines = {each: [round(fitted.weights[each][ODDS], 3), round(fitted.intercepts[each], 3)] for each in RELATIONS}
    free = [example for example in examples if not example.doubt]
    scores = [probability(lines[each.relation][0] * odds(each) + lines[each.relation][1]) for each in free]
    return lines, Tally.of(free, scores, required_facts([{**page, "title": str(at)} for at, page in enumerate(pages)]))
