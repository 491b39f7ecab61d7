"""A BERT encoder, written out so that it trains fast on a CPU and exports to a plain graph."""

import random
from functools import cache
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from relations.proposers.tagger.scores import WIDTH
from relations.proposers.tagger.windows import SHAPES

WEIGHTS_FILE = "model.safetensors"
HEADS, INNER = 12, 1536
DROPOUT = 0.1
NOISE = 1 << 23
MASK, MASKED_SHARE = 103, 0.04
QKV = ("query", "key", "value")


@cache
def _noise() -> Tensor:
    kept = torch.rand(NOISE, generator=torch.Generator().manual_seed(0)) >= DROPOUT
    return kept / (1 - DROPOUT)


def dropout(values: Tensor, training: bool) -> Tensor:
    """Drawing random numbers is slow on a CPU, so each mask is a slice of one long draw."""
    if not training:
        return values
    start = random.randrange(NOISE - values.numel())
    return values * _noise()[start : start + values.numel()].view(values.shape)


def _masked(pieces: Tensor) -> Tensor:
    """Hides a few pieces, so that facts are learnt from their context and not by heart."""
    return pieces.masked_fill((torch.rand(pieces.shape) < MASKED_SHARE) & (pieces > MASK), MASK)


def attention(qkv: Tensor, mask: Tensor | None) -> Tensor:
    """On a CPU, plain products train faster than PyTorch's fused attention."""
    query, key, value = qkv.unflatten(-1, (3, HEADS, WIDTH // HEADS)).permute(2, 0, 3, 1, 4).contiguous().unbind()
    affinity = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(2, 3)
    affinity = affinity if mask is None else affinity.add_(mask)
    return (affinity.softmax(-1) @ value).transpose(1, 2).flatten(2)


class Attention(nn.Linear):
    def __init__(self) -> None:
        super().__init__(WIDTH, 3 * WIDTH)

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        return attention(super().forward(states), mask)


class Layer(nn.Module):
    def __init__(self, weights: dict[str, Tensor], prefix: str) -> None:
        super().__init__()
        self.qkv = _loaded(Attention(), weights, *(f"{prefix}attention.self.{n}" for n in QKV))
        self.mix = _loaded(nn.Linear(WIDTH, WIDTH), weights, f"{prefix}attention.output.dense")
        self.mix_norm = _loaded(nn.LayerNorm(WIDTH, 1e-12), weights, f"{prefix}attention.output.LayerNorm")
        self.up = _loaded(nn.Linear(WIDTH, INNER), weights, f"{prefix}intermediate.dense")
        self.down = _loaded(nn.Linear(INNER, WIDTH), weights, f"{prefix}output.dense")
        self.down_norm = _loaded(nn.LayerNorm(WIDTH, 1e-12), weights, f"{prefix}output.LayerNorm")

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        states = self.mix_norm(states + dropout(self.mix(self.qkv(states, mask)), self.training))
        return self.down_norm(states + dropout(self.down(functional.gelu(self.up(states))), self.training))


class Encoder(nn.Module):
    def __init__(self, base: Path, layers: int) -> None:
        super().__init__()
        weights = load_file(base / WEIGHTS_FILE)
        # Frozen: most pieces are too rare in the labels to learn, and they are half of all the weights.
        self.pieces = nn.Embedding.from_pretrained(weights["embeddings.word_embeddings.weight"])
        segment = weights["embeddings.token_type_embeddings.weight"][0]
        self.positions = nn.Parameter(weights["embeddings.position_embeddings.weight"] + segment)
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, WIDTH), freeze=False)
        self.norm = _loaded(nn.LayerNorm(WIDTH, 1e-12), weights, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(weights, f"encoder.layer.{index}.") for index in range(layers))

    def forward(self, pieces: Tensor, shapes: Tensor) -> Tensor:
        states = (
            self.pieces(_masked(pieces) if self.training else pieces)
            + self.positions[: pieces.shape[1]]
            + self.shapes(shapes).sum(2)
        )
        states = dropout(self.norm(states), self.training)
        # Only training pads.
        mask = (pieces == 0)[:, None, None] * -1e4 if self.training else None
        for layer in self.layers:
            states = layer(states, mask)
        return states


def _loaded(module: nn.Module, weights: dict[str, Tensor], *names: str) -> nn.Module:
    module.load_state_dict({part: torch.cat([weights[f"{n}.{part}"] for n in names]) for part in ("weight", "bias")})
    return module
