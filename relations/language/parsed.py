"""A parsed document, and what each phrase in it refers to."""

from bisect import bisect_right
from dataclasses import dataclass

from relations.language.glossary import Glossary
from relations.language.lexicon import PRONOUNS
from relations.language.parsers.tokens import Sentence, Token
from relations.language.parsers.tree import Tree, is_nominal
from relations.language.phrases import Phrase, phrase_of, term_at
from relations.language.topic import main_subject, topic_in_lead, topic_in_section
from relations.values.documents import SourceDocument

ROUTES = ("named", "pronoun", "kind", "implied")


@dataclass(slots=True, eq=False)
class Reference:
    """One end of a proposed triple."""

    text: str  # the term, pronouns resolved
    words: Phrase | None  # what stands for it in the sentence
    named: Phrase | None  # where the document spells it out
    route: str  # how `words` leads to `text`: one of ROUTES
    is_topic: bool = False

    @property
    def span(self) -> tuple[int, int] | None:
        """As the tagger takes it: None for the topic."""
        if self.is_topic:
            return None
        return self.named.span if self.named else (0, 0)


class ParsedText:
    def __init__(self, document: SourceDocument, sentences: list[Sentence], section_of: Glossary | None = None) -> None:
        """For a section, `document` has that section's text and links."""
        self.document, self.is_lead = document, section_of is None
        self.trees = [Tree(sentence) for sentence in sentences]
        if section_of:
            self.topic = topic_in_section(section_of, document.text)
        else:
            self.topic = topic_in_lead(Glossary(document), document.text, self.trees)
        self._starts = [tree.start for tree in self.trees]
        self.titles = [words for span in self.topic.spans if (words := self.phrase_at(span))]
        self._title_by_head = {words.head: words for words in self.titles}
        self._links = {(link.start, link.end): link.target for link in document.links}
        self._topic_mentions: dict[Tree, list[Reference]] = {}

    def number_at(self, offset: int) -> int:
        """The number of the sentence that holds this character."""
        return max(bisect_right(self._starts, offset) - 1, 0)

    def sentence(self, tree: Tree) -> str:
        return self.document.text[tree.start : tree.end]

    def link_at(self, span: tuple[int, int]) -> str:
        return self._links.get(span, "")

    def phrase_at(self, span: tuple[int, int]) -> Phrase | None:
        """The whole tokens that these characters touch, within one sentence."""
        tree = self.trees[self.number_at(span[1] - 1)]
        tokens = [token for token in tree.tokens if token.end > span[0] and token.start < span[1]]
        return phrase_of(tree, tokens) if tokens else None

    def resolve(self, words: Phrase) -> Reference:
        if self.topic.is_named(words.text):
            return Reference(words.text, words, words, "named", is_topic=True)
        title = self._title_by_head.get(words.head)
        if title and title.span[0] <= words.span[0] and words.span[1] <= title.span[1]:
            return Reference(title.text, title, title, "named", is_topic=True)
        if words.text.lower() in PRONOUNS:
            if antecedent := self.antecedent(words.tree, words.head):
                return Reference(antecedent.text, words, antecedent, "pronoun")
            return self._topic_by(words, "pronoun")
        return (
            self._topic_by(words, "kind")
            if self._is_topic_by_kind(words)
            else Reference(words.text, words, words, "named")
        )

    def topic_in(self, other: Phrase) -> Reference:
        """The topic, by the words that stand for it in the same sentence as `other`, if any do."""
        if other.tree not in self._topic_mentions:
            self._topic_mentions[other.tree] = self._find_topic_mentions(other.tree)
        ranked = [
            (mention.words.head.index > other.head.index, ROUTES.index(mention.route), number, mention)
            for number, mention in enumerate(self._topic_mentions[other.tree])
            if mention.words and mention.words.head not in other.tokens
        ]
        return min(ranked)[-1] if ranked else self._topic_by(None, "implied")

    def antecedent(self, tree: Tree, pronoun: Token) -> Phrase | None:
        """The latest main subject that the pronoun agrees with; None when that is the topic."""
        plural = pronoun.text.lower().startswith("th")
        number = self.number_at(tree.start)
        for earlier in reversed(self.trees[max(number - 3, 0) : number + 1]):
            subject = main_subject(earlier)
            if subject is None or subject.start >= pronoun.start or subject.text.lower() in PRONOUNS:
                continue
            words = term_at(earlier, subject)
            if (earlier is self.trees[0] and self.is_lead and self.document.title) or self.resolve(words).is_topic:
                return None
            if subject.tag.endswith("S") == plural and (plural or _opens_a_subject_matter(words)):
                return words
        return None

    def _topic_by(self, words: Phrase | None, route: str) -> Reference:
        return Reference(self.topic.name, words, None, route, is_topic=True)

    def _is_topic_by_kind(self, words: Phrase) -> bool:
        bare = len(words.tokens) == 1 and not words.tree.children(words.head, "prep", "relcl", "acl", "appos")
        return bare and words.head.lemma in self.topic.kinds and words.determiner in ("the", "this", "these")

    def _find_topic_mentions(self, tree: Tree) -> list[Reference]:
        titles = [self.resolve(words) for words in self.titles if words.tree is tree]
        found = [title for title in titles if title.words and title.words.head.dependency != "compound"]
        for token in tree.tokens:
            if token.text.lower() in PRONOUNS:
                found.append(self._topic_by(phrase_of(tree, [token], token), "pronoun"))
            elif is_nominal(token) and token.dependency != "compound":
                found.append(self.resolve(term_at(tree, token)))
        return [reference for reference in found + titles if reference.is_topic]


def _opens_a_subject_matter(words: Phrase) -> bool:
    """A lead goes on about its topic after "The first version was...", but about a new name or kind once it is met."""
    return words.head.tag == "NNP" or words.determiner in ("a", "an")
