"""The two stages of training, with their settings."""

import random

import torch

from training.tagger.examples import PageExamples
from training.tagger.fitting import Schedule, fit
from training.tagger.network import Network

BASE = "intfloat/e5-small-v2"
# The top four of its twelve layers cost time and did not help.
LAYERS = 8

FIRST_EPOCHS = 5
FIRST = Schedule(batch_pieces=1200, encoder_rate=2.5e-4, head_rate=1.5e-3, untitled_share=0.07)
SECOND_EPOCHS = 2
SECOND = Schedule(batch_pieces=1200, encoder_rate=6e-5, head_rate=2e-4, untitled_share=0.15)
# Extra pages shown again in each epoch of the second stage, for each gold page.
REPLAY = 0.3


def new_network() -> Network:
    torch.manual_seed(0)
    return Network(BASE, LAYERS)


def first_stage(network: Network, extra: list[PageExamples]) -> None:
    """Sees no gold, so that one long run serves every fold."""
    fit(network, [extra] * FIRST_EPOCHS, FIRST)


def second_stage(network: Network, gold: list[PageExamples], extra: list[PageExamples]) -> None:
    rng = random.Random(0)
    epochs = [gold + rng.sample(extra, int(REPLAY * len(gold))) for _ in range(SECOND_EPOCHS)]
    fit(network, epochs, SECOND)
