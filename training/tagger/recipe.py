"""The two stages of training, with their settings."""

import random
from pathlib import Path
from typing import NamedTuple

import torch

from training.tagger.examples import PageExamples
from training.tagger.fitting import Schedule, fit
from training.tagger.network import Network

BASE = "intfloat/e5-small-v2"
# The top four of its twelve layers cost time and did not help.
LAYERS = 8

FIRST_EPOCHS = 4
FIRST = Schedule(batch_pieces=1600, encoder_rate=2.7e-4, head_rate=1.5e-3, untitled_share=0.07)
SECOND_EPOCHS = 2
SECOND = Schedule(batch_pieces=1200, encoder_rate=4e-5, head_rate=1.5e-4, untitled_share=0.15)
# Pages of each other kind shown again in an epoch of the second stage, for each gold page.
REPLAY = 0.2


class Corpus(NamedTuple):
    """All but the gold, so that one long first stage serves every fold."""

    leads: list[PageExamples]
    sections: list[PageExamples]
    readmes: list[PageExamples]
    contrasts: list[PageExamples]


def new_network(base: Path) -> Network:
    torch.manual_seed(0)
    return Network(base, LAYERS)


def first_stage(network: Network, corpus: Corpus) -> None:
    fit(network, [corpus.leads + corpus.sections + corpus.readmes + 2 * corpus.contrasts] * FIRST_EPOCHS, FIRST)


def second_stage(network: Network, gold: list[PageExamples], corpus: Corpus) -> None:
    rng, count = random.Random(0), int(REPLAY * len(gold))
    epochs = [gold + [page for kind in corpus for page in rng.sample(kind, count)] for _ in range(SECOND_EPOCHS)]
    fit(network, epochs, SECOND)
