"""Runs the stages of training, in several processes where they do not depend on each other."""

import json
import logging
import multiprocessing
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property, partial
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
from training.tagger.examples import DEVICE, PageExamples, page_examples
from training.tagger.export import export
from training.tagger.network import Network


@dataclass
class Run:
    """A stage whose result is in `work` already is not run again."""

    shared: Path
    work: Path
    base: Path
    layers: int
    teachers: int  # with none, the student learns from the labels

    @property
    def folder(self) -> Path:
        return self.work / f"{self.layers}-layers"

    def teacher(self, number: int) -> Network:
        network = recipe.new_network(self.base, recipe.TEACHER_LAYERS, number)
        return _kept(network, self.work / f"teacher{number}.pt", lambda: recipe.teach(network, self._corpus, number))

    def student(self) -> Network:
        def imitate() -> None:
            unlabelled = (
                passages.article_sections(self.shared).unlabelled + passages.readme_sections(self.work).unlabelled
            )
            teachers = [self.teacher(number) for number in range(self.teachers)]
            recipe.imitate(network, teachers, self._corpus, self._examples(unlabelled))

        def teach() -> None:
            recipe.teach(network, self._corpus, 0)

        network = recipe.new_network(self.base, self.layers)
        return _kept(network, self.folder / "student.pt", imitate if self.teachers else teach)

    def tagger(self, left_out: int | None) -> Path:
        if not (folder := self.folder / ("final" if left_out is None else f"fold{left_out}")).exists():
            gold = [page for index, page in enumerate(load_gold(self.shared)) if fold_of(index) != left_out]
            recipe.finish(network := self.student(), self._examples(gold), self._corpus)
            export(network, self.base / TOKENIZER_FILE, folder)
        return folder

    @cached_property
    def _corpus(self) -> recipe.Corpus:
        sections, readmes = passages.article_sections(self.shared), passages.readme_sections(self.work)
        kinds = load_extra(self.shared), sections.training, readmes.training, passages.contrasts()
        return recipe.Corpus(*map(self._examples, kinds))

    def _examples(self, pages: list[LabelledPage]) -> list[PageExamples]:
        splitter, scorer = Splitter(self.base / TOKENIZER_FILE), load_scorer(self.shared)
        return [page_examples(page, splitter, scorer) for page in pages]


def _kept(network: Network, checkpoint: Path, train: Callable[[], None]) -> Network:
    if checkpoint.exists():
        network.load_state_dict(torch.load(checkpoint, DEVICE))
    else:
        train()
        torch.save(network.state_dict(), partial_file := checkpoint.with_suffix(".part"))
        partial_file.replace(checkpoint)
    return network


def _stage(method: Callable, run: Run, argument: int | None) -> None:
    _set_up()
    method(run, argument)


def _set_up() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("training").setLevel(logging.INFO)
    torch.set_flush_denormal(True)
    torch.set_num_threads(1)


def _side_by_side(method: Callable, run: Run, arguments: Iterable[int | None]) -> None:
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        list(pool.map(partial(_stage, method, run), arguments))


def train(run: Run) -> None:
    _set_up()
    run.folder.mkdir(parents=True, exist_ok=True)
    passages.readme_sections(run.work)
    _side_by_side(Run.teacher, run, range(run.teachers))
    replace(run).student()  # a copy, so that its corpus is not sent to the next processes
    _side_by_side(Run.tagger, run, [*range(FOLDS), None])


def report(run: Run) -> None:
    """Each page is read by a tagger that never saw it. The gold's scores are kept, for the MaxEnt to learn from."""
    gold, scorer = load_gold(run.shared), load_scorer(run.shared)
    folds, final = [Tagger(run.tagger(fold)) for fold in range(FOLDS)], Tagger(run.tagger(None))
    readings = [folds[fold_of(index)].read(page["title"], page["text"]) for index, page in enumerate(gold)]
    save_scores([reading.packed for reading in readings], run.folder / STORE.name)
    print("leads", json.dumps(figures(gold, readings, scorer)))
    for name, split in (
        ("sections", passages.article_sections(run.shared)),
        ("READMEs", passages.readme_sections(run.work)),
    ):
        readings = [final.read(page["title"], page["text"]) for page in split.calibrating]
        print(name, json.dumps(figures(split.calibrating, readings, scorer)))
