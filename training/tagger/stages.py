"""Runs the stages of training. One whose result is in the work folder already is not run again."""

import json
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch

from relations.proposers.tagger import Tagger
from relations.proposers.tagger.tagger import TOKENIZER_FILE
from relations.proposers.tagger.words import Splitter
from training import passages
from training.gold import FOLDS, LabelledPage, fold_of, load_extra, load_gold, load_scorer
from training.maxent.held_out import STORE, save_scores
from training.tagger import recipe
from training.tagger.evaluation import figures
from training.tagger.examples import PageExamples, page_examples
from training.tagger.export import export
from training.tagger.network import Network


@dataclass
class Run:
    shared: Path
    work: Path
    base: Path

    def train(self) -> None:
        _set_up()
        self.work.mkdir(parents=True, exist_ok=True)
        self._after_first_stage()
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"), initializer=_set_up_worker) as pool:
            list(pool.map(self._tagger, [*range(FOLDS), None]))

    def report(self) -> None:
        """Each page is read by a tagger that never saw it. The gold's scores are kept, for the MaxEnt to learn from."""
        gold, scorer = load_gold(self.shared), load_scorer(self.shared)
        folds, final = [Tagger(self._tagger(fold)) for fold in range(FOLDS)], Tagger(self._tagger(None))
        readings = [folds[fold_of(index)].read(page["title"], page["text"]) for index, page in enumerate(gold)]
        save_scores([reading.packed for reading in readings], self.work / STORE.name)
        print("leads", json.dumps(figures(gold, readings, scorer)))
        others = {"sections": passages.article_sections(self.shared), "READMEs": passages.readme_sections(self.work)}
        for name, (_, pages) in others.items():
            print(name, json.dumps(figures(pages, [final.read(page["title"], page["text"]) for page in pages], scorer)))

    def _after_first_stage(self) -> Network:
        network, checkpoint = recipe.new_network(self.base), self.work / "first-stage.pt"
        if checkpoint.exists():
            network.load_state_dict(torch.load(checkpoint))
        else:
            recipe.first_stage(network, self._corpus())
            torch.save(network.state_dict(), unfinished := checkpoint.with_suffix(".part"))
            unfinished.replace(checkpoint)
        return network

    def _tagger(self, left_out: int | None) -> Path:
        if not (folder := self.work / ("final" if left_out is None else f"fold{left_out}")).exists():
            gold = [page for index, page in enumerate(load_gold(self.shared)) if fold_of(index) != left_out]
            recipe.second_stage(network := self._after_first_stage(), self._examples(gold), self._corpus())
            export(network, self.base / TOKENIZER_FILE, folder)
        return folder

    def _corpus(self) -> recipe.Corpus:
        sections, readmes = passages.article_sections(self.shared), passages.readme_sections(self.work)
        kinds = load_extra(self.shared), sections.training, readmes.training, passages.contrasts()
        return recipe.Corpus(*map(self._examples, kinds))

    def _examples(self, pages: list[LabelledPage]) -> list[PageExamples]:
        splitter, scorer = Splitter(self.base / TOKENIZER_FILE), load_scorer(self.shared)
        return [page_examples(page, splitter, scorer) for page in pages]


def _set_up() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_flush_denormal(True)


def _set_up_worker() -> None:
    _set_up()
    torch.set_num_threads(1)
