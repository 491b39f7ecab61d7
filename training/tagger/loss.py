"""How wrong the network is on a batch: by the labels, or by what its teachers say."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from relations.proposers.tagger.scores import OBJECT_ROLE, ROLES, THING
from relations.values.vocabulary import RELATIONS
from training.tagger.examples import DEVICE, UNKNOWN, Example, padded, padded_inputs
from training.tagger.network import Network

# A debatable triple is a weak hint that the claim is about as likely as not.
DEBATABLE_TARGET, DEBATABLE_WEIGHT = 0.6, 0.6
EDGE_WEIGHT, ALIAS_WEIGHT = 0.25, 0.25
# The many settled cells are kept away from denormal numbers, which are slow.
SETTLED = -20


def _outputs(network: Network, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
    """The links, the edges as `Example` lays them out, and the aliases."""
    # Most processors take ten times as long over 16-bit numbers.
    with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
        links, starts, ends, aliases = network(**inputs)
    return links, torch.stack([starts, ends], 1).permute(0, 3, 1, 2, 4), aliases


def labelled_loss(network: Network, batch: list[Example]) -> Tensor:
    links, edges, aliases = _outputs(network, padded_inputs(batch))
    labels = padded([example.aliases for example in batch], UNKNOWN)
    return (
        _link_loss(links, batch, labels != UNKNOWN)
        + EDGE_WEIGHT * _known_loss(edges, padded([example.edges for example in batch], UNKNOWN))
        + ALIAS_WEIGHT * _known_loss(aliases, labels)
    )


def imitation_loss(teachers: Sequence[Network], network: Network, batch: list[Example]) -> Tensor:
    """A word's boundaries count as far as the teachers see a term there."""
    inputs, is_node = padded_inputs(batch), padded([example.aliases for example in batch], UNKNOWN) != UNKNOWN
    with torch.no_grad():
        opinions = zip(*(_outputs(teacher, inputs) for teacher in teachers), strict=True)
        due_links, due_edges, due_aliases = (torch.stack(some).sigmoid().mean(0) for some in opinions)
    links, edges, aliases = _outputs(network, inputs)
    is_pair = _pairs(is_node)
    return (
        _loss(links.clamp(min=SETTLED), due_links, is_pair)
        + EDGE_WEIGHT * _loss(edges, due_edges, _strengths(due_links * is_pair)[:, :, None, :, None].sqrt())
        + ALIAS_WEIGHT * _loss(aliases, due_aliases, is_node)
    )


def _strengths(links: Tensor) -> Tensor:
    """By example, node and role: the belief in its strongest link."""
    strengths = links.new_zeros(len(links), links.shape[2], len(ROLES))
    strengths[..., THING] = links.amax((1, 3))
    for relation, beliefs in zip(RELATIONS, links.amax(2).unbind(1), strict=True):
        strengths[..., OBJECT_ROLE[relation]] = strengths[..., OBJECT_ROLE[relation]].maximum(beliefs)
    strengths[:, 0] = 0  # the topic has no boundaries
    return strengths


def _pairs(is_node: Tensor) -> Tensor:
    return is_node[:, None, :, None] & is_node[:, None, None, :]


def _link_loss(links: Tensor, batch: list[Example], is_node: Tensor) -> Tensor:
    wrong = _pairs(is_node).expand_as(links).clone()
    owners, excused = _joined([example.excused for example in batch])
    wrong[(owners, *excused.unbind(1))] = False
    owners, bags = _joined([example.bags for example in batch])
    stated = links[(owners[:, None], *bags.unbind(2))].masked_fill(bags[..., 0] == UNKNOWN, -torch.inf).logsumexp(1)
    debatable = torch.cat([example.debatable for example in batch]).to(DEVICE)
    missed = _loss(stated, torch.where(debatable, DEBATABLE_TARGET, 1.0), torch.where(debatable, DEBATABLE_WEIGHT, 1.0))
    return missed + (functional.softplus(links.clamp(min=SETTLED)) * wrong).sum()


def _joined(rows: list[Tensor]) -> tuple[Tensor, Tensor]:
    """The number of each row's example, and the rows."""
    return torch.repeat_interleave(torch.tensor(list(map(len, rows)))).to(DEVICE), torch.cat(rows).to(DEVICE)


def _known_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return _loss(logits, labels.clamp(min=0).float(), labels != UNKNOWN)


def _loss(logits: Tensor, targets: Tensor, weights: Tensor) -> Tensor:
    return (functional.binary_cross_entropy_with_logits(logits, targets, reduction="none") * weights).sum()
