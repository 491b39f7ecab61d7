"""Rebuilds the starter model and its thresholds: `python -m training.starter SHARED`."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from classifiers.scoring import starter
from classifiers.scoring.features import TEXT_GROUPS
from classifiers.scoring.features.knowledge import Knowledge
from classifiers.scoring.maxent import MaxEnt
from relations.values.vocabulary import BODY, MANUALS
from training import passages
from training.gold import load_scorer
from training.maxent.calibrating import calibrate, section_examples
from training.maxent.corpus import examples_of, extra_pages, gold_pages
from training.maxent.embeddings import Embeddings
from training.maxent.examples import ProposedPage
from training.maxent.fitting import fit_combined, fit_text_model, out_of_fold_scores, save, trust_outside_systems
from training.maxent.knowledge import learn_knowledge
from training.maxent.measures import required_facts
from training.maxent.starter_thresholds import (
    documents_threshold,
    reject_threshold,
    relation_thresholds,
    starter_threshold,
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.starter", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with gold/ and wikipedia/")
    parser.add_argument("--work", type=Path, required=True, help="where the READMEs' text is kept")
    arguments = parser.parse_args()
    rebuild(extra_pages(arguments.shared), gold_pages(arguments.shared))
    fit_other_text(arguments.shared, arguments.work)


def rebuild(extra: Sequence[ProposedPage], gold: Sequence[ProposedPage]) -> None:
    knowledge = learn_knowledge(extra, Embeddings().widen)
    text_model = fit_text_model(examples_of(extra, knowledge), TEXT_GROUPS)
    examples = examples_of(gold, knowledge)
    scores = out_of_fold_scores(examples, text_model)
    thresholds = relation_thresholds(examples, scores, required_facts([page.labelled for page in gold]))
    model = fit_combined(examples, text_model)
    trust_outside_systems(model, examples)

    starter.KNOWLEDGE.write_text(json.dumps(asdict(knowledge), sort_keys=True) + "\n")
    save(model, starter.WEIGHTS)
    starter.THRESHOLDS.write_text(json.dumps(starter.all_thresholds() | {"sentences": thresholds}, indent=2) + "\n")
    print("Thresholds:", thresholds)


def fit_other_text(shared: Path, work: Path) -> None:
    model, knowledge = MaxEnt(**starter.starter_weights()), Knowledge(**starter.starter_knowledge())
    lines, thresholds = {}, starter.all_thresholds()
    for lane, split, threshold_of in (
        (BODY, passages.article_sections(shared), starter_threshold),
        (MANUALS, passages.readme_sections(work), documents_threshold),
    ):
        examples = section_examples(split.calibrating, lane == MANUALS, knowledge, load_scorer(shared))
        lines[lane], tally = calibrate(examples, split.calibrating, model)
        thresholds["others"][lane] = threshold_of(tally) or 1
        thresholds["reject"][lane] = reject_threshold(tally)
        print(lane, thresholds["others"][lane], {name: str(each) for name, each in tally.figures().items()})
    starter.CALIBRATION.write_text(json.dumps(lines) + "\n")
    starter.THRESHOLDS.write_text(json.dumps(thresholds, indent=2) + "\n")


if __name__ == "__main__":
    main()
