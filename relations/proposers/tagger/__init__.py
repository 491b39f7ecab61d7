"""A small fine-tuned encoder that reads facts straight from a document's text, with no parser."""

from relations.proposers.tagger.reading import Reading, TaggedFact
from relations.proposers.tagger.tagger import Tagger
from relations.proposers.tagger.words import Span

__all__ = ["Reading", "Span", "TaggedFact", "Tagger"]
