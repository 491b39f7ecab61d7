"""The training loop."""

import logging
import random
from collections import defaultdict
from typing import NamedTuple

import torch
from torch import nn

from training.tagger.examples import PageExamples, batches
from training.tagger.loss import batch_loss
from training.tagger.network import Network

WARM_UP = 0.06
# Each layer learns this much slower than the one above it.
LAYER_DECAY = 0.9
# Losses are sums over a batch. This brings the gradient's norm near the point where it is clipped.
LOSS_SCALE = 0.01

log = logging.getLogger(__name__)


class Schedule(NamedTuple):
    batch_pieces: int
    encoder_rate: float
    head_rate: float
    untitled_share: float


def fit(network: Network, epochs: list[list[PageExamples]], schedule: Schedule) -> None:
    """Trains on each list of pages in turn. The rate warms up, then falls to zero."""
    random.seed(0)
    torch.manual_seed(0)
    rng = random.Random(0)
    plan = [batches(pages, schedule.batch_pieces, schedule.untitled_share, rng) for pages in epochs]
    steps = sum(map(len, plan))
    optimizer = _optimizer(network, schedule)
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), (1 - step / steps) / (1 - WARM_UP))
    )
    for number, epoch in enumerate(plan, 1):
        network.train()
        total = 0.0
        for batch in epoch:
            loss = batch_loss(network, batch)
            (loss * LOSS_SCALE).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            rates.step()
            total += loss.item()
        log.info("Epoch %d of %d: loss %.2f a page", number, len(plan), total / len(epochs[number - 1]))


def _optimizer(network: Network, schedule: Schedule) -> torch.optim.Optimizer:
    groups = defaultdict(list)
    for name, parameter in network.named_parameters():
        if parameter.requires_grad:
            groups[_rate(name, len(network.encoder.layers), schedule)].append(parameter)
    settings = [{"params": parameters, "lr": rate} for rate, parameters in groups.items()]
    return torch.optim.AdamW(settings, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _rate(name: str, layers: int, schedule: Schedule) -> float:
    """New weights learn faster than pretrained ones."""
    if not name.startswith("encoder.") or name.startswith("encoder.shapes."):
        return schedule.head_rate
    depth = int(name.split(".")[2]) + 1 if name.startswith("encoder.layers.") else 0
    return schedule.encoder_rate * LAYER_DECAY ** (layers - depth)
