"""A small fine-tuned encoder that reads facts straight from a page's text, with no parser."""

from relations.tagger.reading import Reading, TaggedFact
from relations.tagger.tagger import Tagger
from relations.tagger.words import Span

__all__ = ["Reading", "Span", "TaggedFact", "Tagger"]
