"""Processes that extract batches of documents. They know nothing of Django or the database.

The standard library's pools can hang when a process is killed, and leave theirs running when the parent is. Here each
has a pipe of its own, so either end sees the other die.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from multiprocessing.connection import Connection, wait
from types import ModuleType
from typing import Any, cast

from classifiers.scoring.recipe import Recipe
from relations.language.parsers.spacy_model import model_folder
from relations.lib.batches import batches_by_size
from relations.lib.errors import UserError
from relations.values.documents import SourceDocument
from relations.values.findings import Extracted, Work

Outcome = Extracted | str  # a document's findings, or why it has none
PASSAGES_A_PART = 40
PASSAGES_WORTH_A_PROCESS = 75  # about what one extracts while another loads its models
KNOWN_GOOD = Work(SourceDocument("Compiler", "A compiler is a program that is used to translate source code."))


@dataclass(frozen=True)
class Batch:
    recipe: Recipe
    documents: dict[int, Work]  # by document id

    def parts(self) -> list["Batch"]:
        """Whole articles are many times the work of leads, and are shared out in smaller lots."""
        lots = batches_by_size(self.documents.items(), lambda pair: 1 + len(pair[1].document.sections), PASSAGES_A_PART)
        return [Batch(self.recipe, dict(lot)) for lot in lots]


def extract_batch(batch: Batch) -> Sequence[Outcome]:
    _load_models(batch.recipe)
    try:
        return _extract(batch.recipe, list(batch.documents.values()))
    except Exception:
        # If this fails too, no document is to blame.
        _extract(batch.recipe, [KNOWN_GOOD])
        return [_extract_alone(batch.recipe, work) for work in batch.documents.values()]


def _extract_alone(recipe: Recipe, work: Work) -> Outcome:
    try:
        return _extract(recipe, [work])[0]
    except Exception as error:
        logging.getLogger(__name__).exception("Cannot extract %r", work.document.title)
        return repr(error)


def _extract(recipe: Recipe, work: list[Work]) -> list[Extracted]:
    from classifiers.scoring.extraction import extract

    return extract(recipe, work)


@lru_cache(maxsize=1)
def _load_models(recipe: Recipe) -> None:
    # They are a million objects that stay, and every collection of garbage would walk them all.
    gc.disable()
    try:
        _extract(recipe, [KNOWN_GOOD])
        gc.freeze()
    finally:
        gc.enable()


class Pool:
    def __init__(self) -> None:
        self._processes: dict[Any, multiprocessing.process.BaseProcess] = {}  # by our end of the pipe

    def grow(self, size: int, recipe: Recipe) -> None:
        """Returns at once. The new processes load their models meanwhile."""
        if recipe.parser == "spacy":
            model_folder(recipe.parser_model)  # fetched here, or each process would fetch a copy
        context = multiprocessing.get_context("spawn")
        while len(self._processes) < size:
            ours, theirs = context.Pipe()
            self._processes[ours] = context.Process(target=_serve, args=(theirs, recipe), daemon=True)
            with _no_main_script():
                self._processes[ours].start()
            theirs.close()

    def map(self, batches: Iterable[Batch]) -> Iterator[tuple[Batch, Sequence[Outcome]]]:
        """In the order that they finish. With no process, the work is done here."""
        if not self._processes:
            yield from ((batch, extract_batch(batch)) for batch in batches)
            return
        waiting = iter(batches)
        busy: dict[Any, Batch] = {}

        def feed(pipe: Connection) -> None:
            if batch := next(waiting, None):
                busy[pipe] = batch
                with suppress(OSError):  # reading the answer reports a dead process
                    pipe.send(batch)

        for pipe in self._processes:
            feed(pipe)
        while busy:
            pipe = cast(Connection, wait(busy)[0])
            batch, outcomes = busy.pop(pipe), _receive(pipe)
            feed(pipe)
            yield batch, outcomes

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        while self._processes:
            pipe, process = self._processes.popitem()
            process.join()
            pipe.close()


@contextmanager
def _no_main_script() -> Iterator[None]:
    """A spawned process runs its parent's script again. These need none of it, and a caller's may lack a guard."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


def _receive(pipe: Connection) -> Sequence[Outcome]:
    try:
        answer = pipe.recv()
    except (EOFError, OSError):
        raise UserError(
            "An extraction process died. If memory ran out, lower ONTOLOGY_BUILDER_PROCESSES. "
            "Trying again goes on from the pages that are done."
        ) from None
    if isinstance(answer, UserError):
        raise answer
    return answer


def _serve(pipe: Connection, recipe: Recipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # threads in each process would only compete for the same cores
    answer = _answer(Batch(recipe, {}))  # loads the models
    while True:
        try:
            batch = pipe.recv()
        except (EOFError, OSError):
            return
        answer = answer if isinstance(answer, UserError) else _answer(batch)
        with suppress(OSError):
            pipe.send(answer)


def _answer(batch: Batch) -> Sequence[Outcome] | UserError:
    try:
        return extract_batch(batch)
    except UserError as error:
        return error
