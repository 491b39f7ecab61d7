"""One training example for each window, and batches of them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from relations.proposers.tagger.scores import REACH, ROLES, TOPIC, Arc
from relations.proposers.tagger.windows import Window, inputs, windows
from relations.proposers.tagger.words import Splitter, Words
from relations.values.vocabulary import RELATIONS
from training.gold import LabelledPage
from training.tagger.alignment import BAG, Aligner, Targets

# Texts are sometimes known only by a file name, so a share of the pages is shown under one.
USELESS_TITLES = ("", "", "notes", "README", "document 3", "page_0012", "untitled", "report-final", "input", "a")
UNKNOWN = -1


@dataclass
class Example:
    inputs: dict[str, Tensor]
    # Cells are (relation, subject node, object node). A short bag is padded with UNKNOWN.
    bags: Tensor
    debatable: Tensor
    excused: Tensor
    # 1, 0 or UNKNOWN, by node, start or end, role, and distance.
    edges: Tensor
    aliases: Tensor

    def __len__(self) -> int:
        return len(self.inputs["pieces"])


@dataclass
class PageExamples:
    titled: list[Example]
    untitled: list[Example]


def page_examples(page: LabelledPage, splitter: Splitter, scorer: ModuleType) -> PageExamples:
    words = splitter.split(page["text"])
    aligner = Aligner(page, words, scorer)

    def under(title: str) -> list[Example]:
        targets = aligner.targets(titled=title == page["title"])
        return [_example(splitter.split(title), words, window, targets) for window in windows(words)]

    return PageExamples(under(page["title"]), under(random.Random(page["title"]).choice(USELESS_TITLES)))


def batches(pages: list[PageExamples], pieces: int, untitled_share: float, rng: random.Random) -> list[list[Example]]:
    """One epoch, in batches of about that many pieces. Similar lengths go together, to save padding."""
    examples = [ex for page in pages for ex in (page.untitled if rng.random() < untitled_share else page.titled)]
    examples.sort(key=lambda example: len(example) + rng.uniform(0, 8))
    result: list[list[Example]] = [[]]
    for example in examples:
        if len(result[-1]) * len(example) + len(example) // 2 > pieces:
            result.append([])
        result[-1].append(example)
    rng.shuffle(result)
    return result


def padded_inputs(batch: list[Example]) -> dict[str, Tensor]:
    return {name: padded([example.inputs[name] for example in batch], 0) for name in batch[0].inputs}


def padded(rows: list[Tensor], filler: int) -> Tensor:
    """Stacks rows at a round length, since PyTorch compiles its kernels anew for each shape."""
    length = -(-max(map(len, rows)) // 8) * 8
    return pad_sequence([*rows, rows[0].new_empty(length, *rows[0].shape[1:])], True, filler)[:-1]


def _example(title: Words, words: Words, window: Window, targets: Targets) -> Example:
    nodes = {word: node for node, word in enumerate([TOPIC, *range(window.start, window.stop)])}
    bags = [bag for bag in targets.bags if any(_cells(bag.links[:1], nodes))]
    cells = [[*_cells(bag.links, nodes), *[(UNKNOWN,) * 3] * BAG][:BAG] for bag in bags]
    return Example(
        {name: torch.from_numpy(array) for name, array in inputs(title, words, window).items()},
        torch.tensor(cells, dtype=torch.long).reshape(-1, BAG, 3),
        torch.tensor([bag.debatable for bag in bags], dtype=torch.bool),
        torch.tensor(list(_cells(list(targets.excused), nodes)), dtype=torch.long).reshape(-1, 3),
        _edges(targets, nodes),
        _aliases(targets, nodes),
    )


def _cells(links: list[Arc], nodes: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    for link in links:
        if link.subject in nodes and link.object in nodes:
            yield RELATIONS.index(link.relation), nodes[link.subject], nodes[link.object]


def _edges(targets: Targets, nodes: dict[int, int]) -> Tensor:
    edges = np.full((len(nodes), 2, len(ROLES), REACH), UNKNOWN, np.int8)
    for (word, role), spans in targets.spans.items():
        if word in nodes:
            # Where no unbroken phrase is right, the start takes the blame, so that it is counted once.
            edges[nodes[word], : 2 if spans else 1, role] = 0
            for first, last in spans:
                if max(word - first, last - word) < REACH:
                    edges[nodes[word], 0, role, word - first] = edges[nodes[word], 1, role, last - word] = 1
    return torch.from_numpy(edges)


def _aliases(targets: Targets, nodes: dict[int, int]) -> Tensor:
    aliases = np.zeros(len(nodes), np.int8)
    aliases[[nodes[word] for mention in targets.aliases for word in mention.core if word in nodes]] = 1
    return torch.from_numpy(aliases)
