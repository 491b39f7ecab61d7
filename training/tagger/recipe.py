"""The three stages of training, with their settings."""

import random
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from training.tagger.examples import DEVICE, PageExamples
from training.tagger.fitting import Schedule, fit
from training.tagger.loss import imitation_loss
from training.tagger.network import Network

BASE = "intfloat/e5-small-v2"
TEACHERS = 4
# The top four of its twelve layers cost time and did not help.
TEACHER_LAYERS = 8
LAYERS = 5

TEACHING_EPOCHS = 5
TEACHING = Schedule(batch_pieces=1600, encoder_rate=2.7e-4, head_rate=1.5e-3, untitled_share=0.07)
IMITATING_EPOCHS = 8
IMITATING = Schedule(batch_pieces=8000, encoder_rate=5e-4, head_rate=1e-3, untitled_share=0.07)
FINISHING_EPOCHS = 2
FINISHING = Schedule(batch_pieces=1200, encoder_rate=4e-5, head_rate=1.5e-4, untitled_share=0.15)
# Pages of each other kind shown again in an epoch of finishing, for each gold page.
REPLAY = 0.4


class Corpus(NamedTuple):
    """All but the gold, so that one teacher and one student serve every fold."""

    leads: list[PageExamples]
    sections: list[PageExamples]
    readmes: list[PageExamples]
    contrasts: list[PageExamples]

    @property
    def labelled(self) -> list[PageExamples]:
        return self.leads + self.sections + self.readmes + 2 * self.contrasts


def new_network(base: Path, layers: int, seed: int = 0) -> Network:
    torch.manual_seed(seed)
    return Network(base, layers).to(DEVICE)


def teach(network: Network, corpus: Corpus, seed: int) -> None:
    fit(network, [corpus.labelled] * TEACHING_EPOCHS, TEACHING, seed=seed)


def imitate(network: Network, teachers: list[Network], corpus: Corpus, unlabelled: list[PageExamples]) -> None:
    """It starts as the first teacher, with the layers that it lacks taken out at even steps."""
    start, kept = teachers[0], len(network.encoder.layers)
    network.load_state_dict(start.state_dict(), strict=False)
    for place, layer in enumerate(network.encoder.layers):
        layer.load_state_dict(start.encoder.layers[round(place * (TEACHER_LAYERS - 1) / (kept - 1))].state_dict())
    pages = corpus.labelled + corpus.leads + unlabelled
    fit(network, [pages] * IMITATING_EPOCHS, IMITATING, partial(imitation_loss, [each.eval() for each in teachers]))


def finish(network: Network, gold: list[PageExamples], corpus: Corpus) -> None:
    rng, count = random.Random(0), int(REPLAY * len(gold))
    epochs = [gold + [page for kind in corpus for page in rng.sample(kind, count)] for _ in range(FINISHING_EPOCHS)]
    fit(network, epochs, FINISHING)
