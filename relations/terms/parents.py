"""The parents that a term's own name suggests, and how far each is to be trusted."""

from collections.abc import Iterator

from relations.language import wordnet
from relations.language.inflection import is_word, singular
from relations.language.lexicon import CONTAINER_NOUNS, EMPTY_NOUNS, PRIVATIVES
from relations.language.spelling import AFTER_HEAD, JOINING, fold, head_position, in_singular, is_capitalised
from relations.values.documents import topic_name
from relations.values.field import KIND_NOUNS

# A class of these says nothing.
EMPTY_HEADS = EMPTY_NOUNS | CONTAINER_NOUNS
LONGEST_PARENT = 6  # words
LONGEST_PLAIN = 7  # words, past which a phrase is often a piece of a sentence

# The share of each group's links that were right in a judged sample: see `training.backbone`.
SCORES = {"phrase": 0.96, "kind": 0.96, "other": 0.69, "idiom": 0.47}
SCORES |= {"core": 0.99, "title": 0.98, "ending": 0.95, "cue": 0.92}
SCORES |= {"page": 0.97, "maker": 0.97, "modifier": 0.95, "guess": 0.81, "hint": 0.52}
WEAK_GROUPS = ("other", "idiom")


def family_of(label: str) -> str:
    """The head and the word before it, which a term shares with every parent but the bare head."""
    words = (topic_name(label) or label).split(" ")
    at = head_position(words)
    return fold(" ".join(words[at - 1 : at + 1]).lower()) if at else ""


def shorter_names(label: str) -> Iterator[str]:
    """From the longest down to the bare head: "relational database system" gives "database system", "system"."""
    words = in_singular(topic_name(label)).split(" ")
    at = head_position(words)
    head = words[at] if is_capitalised(words[at][1:]) else singular(words[at].lower())
    if not head.replace("-", "").isalpha() or words[0] in AFTER_HEAD or (at and words[at - 1] in JOINING):
        return
    has_complement = at + 1 < len(words)
    for start in range(max(at + 1 - LONGEST_PARENT, 0), at):
        if start and has_complement:
            yield " ".join(words[start:])
        if start or has_complement:
            yield " ".join(words[start : at + 1])
    if words[1:] and (head.lower() in KIND_NOUNS or (head not in EMPTY_HEADS and is_word(head.lower()))):
        yield head


def group_of(label: str, parent: str) -> str:
    words = in_singular(topic_name(label)).lower().split(" ")
    at = head_position(words)
    kept = head_position(parent.split(" ")) + 1
    dropped = words[: max(at + 1 - kept, 0)]
    if dropped and dropped[-1] in PRIVATIVES:
        return "idiom"
    if len(words) > LONGEST_PLAIN or "," in label or (JOINING.intersection(words[1:2]) and len(words) > 4):
        return "other"
    if kept > 1:
        return "phrase"
    if words[at] in KIND_NOUNS:
        return "kind"
    compound = " ".join(words[max(at - 1, 0) : at + 1])
    return "idiom" if at and is_word(compound) and not wordnet.is_kind_of(compound, words[at]) else "other"
