"""Trains a tagger for each fold of the gold, and the final one on all of it."""

import argparse
import json
import logging
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download

from relations.proposers.tagger import Tagger
from relations.proposers.tagger.tagger import TOKENIZER_FILE
from relations.proposers.tagger.words import Splitter
from training.gold import FOLDS, fold_of, load_extra, load_gold, load_scorer
from training.tagger.evaluation import Row, figures, tagged_rows
from training.tagger.examples import PageExamples, page_examples
from training.tagger.export import export
from training.tagger.network import Network
from training.tagger.recipe import BASE, first_stage, new_network, second_stage

log = logging.getLogger(__name__)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tagger", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds gold/ and wikipedia/")
    parser.add_argument("--work", type=Path, required=True, help="for the models; what is already there is kept")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(message)s")
    for name in (__name__, __package__):
        logging.getLogger(name).setLevel(logging.INFO)
    torch.set_flush_denormal(True)
    torch.set_num_threads(arguments.threads)
    arguments.work.mkdir(parents=True, exist_ok=True)
    train(arguments.shared, arguments.work)
    print(json.dumps(held_out_figures(arguments.shared, arguments.work)))


def train(shared: Path, work: Path) -> None:
    tokenizer_file = Path(hf_hub_download(BASE, TOKENIZER_FILE))
    splitter, scorer = Splitter(tokenizer_file), load_scorer(shared)
    extra = [page_examples(page, splitter, scorer) for page in load_extra(shared)]
    gold = [page_examples(page, splitter, scorer) for page in load_gold(shared)]
    for name, left_out in [*((f"fold{fold}", fold) for fold in range(FOLDS)), ("final", None)]:
        if not (work / name).exists():
            network = _after_first_stage(extra, work / "first-stage.pt")
            log.info("Second stage for %s", name)
            second_stage(network, [page for index, page in enumerate(gold) if fold_of(index) != left_out], extra)
            export(network, tokenizer_file, work / name)


def held_out_figures(shared: Path, work: Path) -> dict[str, float]:
    """Each gold page is read by the exported model that left it out."""
    gold = load_gold(shared)
    rows: list[Row] = []
    for fold in range(FOLDS):
        pages = [page for index, page in enumerate(gold) if fold_of(index) == fold]
        rows += tagged_rows(Tagger(work / f"fold{fold}"), pages)
    return figures(rows, gold, load_scorer(shared))


def _after_first_stage(extra: list[PageExamples], checkpoint: Path) -> Network:
    network = new_network()
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint))
    else:
        log.info("First stage")
        first_stage(network, extra)
        torch.save(network.state_dict(), checkpoint)
    return network


if __name__ == "__main__":
    main()
