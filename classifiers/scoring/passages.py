"""The units of extraction: a lead with its page's fields and categories, and each section."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from classifiers.scoring import starter
from classifiers.scoring.recipe import Recipe
from relations.language.glossary import Glossary
from relations.proposers.candidates import occurrences
from relations.values.documents import Section, SourceDocument, digest
from relations.values.findings import Memory, OutsideClaim, Work


@dataclass(frozen=True, eq=False)
class Passage:
    key: str  # empty for the lead
    heading: str
    source: SourceDocument  # with this passage's text and links
    glossary: Glossary  # the whole document's
    claims: Sequence[OutsideClaim]
    stamp: str
    earlier: Memory | None

    @property
    def is_current(self) -> bool:
        return bool(self.earlier and self.earlier.stamp == self.stamp)

    @property
    def scores(self) -> bytes | None:
        """The tagger's, if it need not run again."""
        return self.earlier.scores if self.earlier and self.earlier.tagged == self._tagged else None

    @property
    def _tagged(self) -> str:
        return digest(repr((starter.fingerprint(), self.source.topic_title, self.source.text)))

    def memory(self, scores: bytes) -> Memory:
        return Memory(self.stamp, self._tagged, scores)


def passages_of(work: Work, recipe: Recipe) -> list[Passage]:
    document, glossary = work.document, Glossary(work.document)
    lead = Section("", "") if document.is_manual else Section("", document.text, document.links)
    sections = {"": lead} | {section.key: section for section in document.sections}
    claims: dict[str, list[OutsideClaim]] = {key: [] for key in sections}
    for claim in work.claims:
        homes = (key for key, section in sections.items() if any(occurrences(claim.sentence, section.text)))
        if (home := next(homes, None)) is None:  # another system may have read more of the document than we have
            home, sections[""] = "", sections[""]._replace(text=f"{sections[''].text}\n{claim.sentence}")
        claims[home].append(claim)

    def passage(key: str, section: Section) -> Passage:
        source = replace(document, text=section.text, links=section.links, sections=())
        topic = (document.topic_title, document.is_manual, glossary.aliases, glossary.opening, glossary.kind_words)
        stamp = digest(repr((starter.fingerprint(), recipe, claims[key], (section, topic) if key else source)))
        return Passage(key, section.heading, source, glossary, claims[key], stamp, work.memories.get(key))

    return [passage(key, section) for key, section in sections.items()]
