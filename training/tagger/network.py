"""The tagger's network: an encoder, a table of links between words, and each word's term boundaries."""

from pathlib import Path
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from relations.proposers.tagger.scores import REACH, ROLES
from relations.values.vocabulary import RELATIONS
from training.tagger.encoder import WIDTH, Encoder, dropout

LINK_WIDTH, EDGE_WIDTH = 64, 32
# Distances beyond these, in words and in sentences, look alike.
FAR_WORDS, FAR_SENTENCES = 40, 3
# Almost every pair of words is unrelated, and the table starts out knowing it.
LINK_PRIOR, TOPIC_LINK_PRIOR, ALIAS_PRIOR = -7.0, -14 / 3, -3.0
# Lets the distance biases grow faster than the learning rate alone would.
BIAS_GAIN = 5.0


class LinkTable(nn.Module):
    """A logit for each relation, subject node and object node."""

    def __init__(self) -> None:
        super().__init__()
        self.sides = nn.Linear(WIDTH, 2 * len(RELATIONS) * LINK_WIDTH)
        self.alone = nn.Linear(WIDTH, 2 * len(RELATIONS))
        # The topic has no place in the text, so each word has its own logits for links with it.
        self.with_topic = nn.Linear(WIDTH, 2 * len(RELATIONS))
        self.by_words = nn.Parameter(torch.zeros(len(RELATIONS), 2 * FAR_WORDS + 1))
        self.by_sentences = nn.Parameter(torch.zeros(len(RELATIONS), 2 * FAR_SENTENCES + 1))
        self.register_buffer("rates", 200.0 ** -torch.linspace(0, 1, LINK_WIDTH // 4), persistent=False)

    def forward(self, nodes: Tensor, sentences: Tensor) -> Tensor:
        places = torch.arange(nodes.shape[1] - 1)
        words = nodes[:, 1:]
        sides = self.sides(words).unflatten(-1, (2, len(RELATIONS), LINK_WIDTH)).permute(2, 0, 3, 1, 4)
        subjects, objects = self._rotated(sides, places).unbind()
        alone = self.alone(words).float().transpose(1, 2)
        table = (subjects @ objects.transpose(2, 3)).float() / LINK_WIDTH**0.5
        table = table + alone[:, : len(RELATIONS), :, None] + (alone[:, len(RELATIONS) :, None] + LINK_PRIOR)
        table = table + self._distance_bias(places, sentences[:, 1:])
        topic = self.with_topic(nodes).float().transpose(1, 2) + TOPIC_LINK_PRIOR
        table = torch.cat([topic[:, len(RELATIONS) :, 1:, None], table], 3)
        return torch.cat([topic[:, : len(RELATIONS), None], table], 2)

    def _rotated(self, sides: Tensor, places: Tensor) -> Tensor:
        """Rotary positions on half of the width let a product depend on how far apart two words are."""
        angles = places[:, None] * self.get_buffer("rates")
        cos, sin = angles.cos().to(sides.dtype), angles.sin().to(sides.dtype)
        x, y, rest = sides.split([LINK_WIDTH // 4, LINK_WIDTH // 4, LINK_WIDTH // 2], -1)
        return torch.cat([x * cos - y * sin, x * sin + y * cos, rest], -1)

    def _distance_bias(self, places: Tensor, sentences: Tensor) -> Tensor:
        words_apart = (places[None] - places[:, None]).clamp(-FAR_WORDS, FAR_WORDS) + FAR_WORDS
        by_words = functional.embedding(words_apart, self.by_words.T).permute(2, 0, 1)
        # As a product of one-hot rows, which is much cheaper than a look-up for each cell.
        sentences = (sentences - sentences[:, :1]).clamp(min=0)
        # Left as a tensor, or the exported graph would fix the number of sentences.
        numbers = torch.arange(cast(int, sentences.max() + 1))
        apart = (numbers[None] - numbers[:, None]).clamp(-FAR_SENTENCES, FAR_SENTENCES) + FAR_SENTENCES
        member = (sentences[:, None, :, None] == numbers).float()
        return BIAS_GAIN * (by_words + member @ self.by_sentences[:, apart] @ member.transpose(2, 3))


class Edges(nn.Module):
    """For each role and anchor, a logit for each nearby word: may the term start (or end) there?"""

    def __init__(self, step: int) -> None:
        super().__init__()
        self.step = step
        self.anchors = nn.Linear(WIDTH, len(ROLES) * EDGE_WIDTH)
        self.edges = nn.Linear(WIDTH, EDGE_WIDTH)
        self.by_distance = nn.Linear(WIDTH, len(ROLES) * REACH)

    def forward(self, nodes: Tensor) -> Tensor:
        count = nodes.shape[1]
        near = (torch.arange(count)[:, None] + self.step * torch.arange(REACH)).clamp(min=0).clamp(max=count - 1)
        anchors = self.anchors(nodes).unflatten(-1, (len(ROLES), EDGE_WIDTH)).transpose(1, 2)
        table = anchors @ self.edges(nodes).transpose(1, 2)[:, None]
        band = table.gather(3, near.expand(nodes.shape[0], len(ROLES), -1, -1)).float() / EDGE_WIDTH**0.5
        return band + self.by_distance(nodes).unflatten(-1, (len(ROLES), REACH)).transpose(1, 2).float()


class Network(nn.Module):
    def __init__(self, base: Path, layers: int) -> None:
        super().__init__()
        self.encoder = Encoder(base, layers)
        self.merge = nn.Linear(4 * WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.links = LinkTable()
        self.starts, self.ends = Edges(-1), Edges(1)
        self.aliases = nn.Linear(WIDTH, 1)

    def forward(
        self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor, sentences: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        return self.heads(self.nodes(pieces, shapes, first, last), sentences)

    def heads(self, nodes: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The logits among the fields of Outputs, each with a leading batch axis."""
        aliases = self.aliases(nodes)[..., 0].float() + ALIAS_PRIOR
        return self.links(nodes, sentences), self.starts(nodes), self.ends(nodes), aliases

    def nodes(self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """A word is its first and last piece, seen between its neighbours."""
        states = self.encoder(pieces, shapes)
        offsets = torch.arange(states.shape[0])[:, None] * states.shape[1]
        places = torch.stack([(first - 1).clamp(min=0), first, last, last + 1], 2) + offsets[:, :, None]
        around = functional.embedding(places, states.flatten(0, 1))
        merged = (around[:, :, 1] + around[:, :, 2]) / 2 + functional.gelu(self.merge(around.flatten(2)))
        return dropout(self.norm(merged), self.training)
