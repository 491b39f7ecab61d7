"""How wrong the network is on a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from training.tagger.examples import UNKNOWN, Example, padded, padded_inputs
from training.tagger.network import Network

# A debatable triple is a weak hint that the claim is about as likely as not.
DEBATABLE_TARGET, DEBATABLE_WEIGHT = 0.6, 0.6
EDGE_WEIGHT, ALIAS_WEIGHT = 0.25, 0.25


def batch_loss(network: Network, batch: list[Example]) -> Tensor:
    links, starts, ends, aliases = network(**padded_inputs(batch))
    edges = torch.stack([starts, ends], 1).permute(0, 3, 1, 2, 4)
    return (
        _link_loss(links, batch)
        + EDGE_WEIGHT * _known_loss(edges, [example.edges for example in batch])
        + ALIAS_WEIGHT * _known_loss(aliases, [example.aliases for example in batch])
    )


def _link_loss(links: Tensor, batch: list[Example]) -> Tensor:
    wrong = torch.zeros_like(links)
    for index, example in enumerate(batch):
        nodes = len(example.aliases)
        wrong[index, :, :nodes, :nodes] = 1
        wrong[index][example.excused.unbind(1)] = 0
    bags = torch.cat([example.bags for example in batch])
    owners = torch.cat([torch.full((len(example.bags), 1), index) for index, example in enumerate(batch)])
    stated = links[(owners, *bags.unbind(2))].masked_fill(bags[..., 0] == UNKNOWN, -torch.inf).logsumexp(1)
    debatable = torch.cat([example.debatable for example in batch])
    targets, weights = torch.where(debatable, DEBATABLE_TARGET, 1.0), torch.where(debatable, DEBATABLE_WEIGHT, 1.0)
    missed = functional.binary_cross_entropy_with_logits(stated, targets, weights, reduction="sum")
    # The clamp keeps the many settled cells away from denormal numbers, which are slow.
    return missed + (functional.softplus(links.clamp(min=-20)) * wrong).sum()


def _known_loss(logits: Tensor, labels: list[Tensor]) -> Tensor:
    targets = padded(labels, UNKNOWN)
    known = targets != UNKNOWN
    return functional.binary_cross_entropy_with_logits(logits[known], targets[known].float(), reduction="sum")
