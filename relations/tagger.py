"""The tagger, as the manual offers it to other programs."""

from relations.proposers.tagger import Reading, Span, TaggedFact, Tagger

__all__ = ["Reading", "Span", "TaggedFact", "Tagger"]
