"""Reasons why a candidate must go to a person, however well it scores."""

from relations.language import lexicon
from relations.language.parsed import ParsedText, Reference
from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_verb
from relations.language.spelling import head_of, is_proper
from relations.language.topic import main_subject
from relations.proposers.candidates import Candidate
from relations.values.findings import Doubt


def doubt_about(parsed: ParsedText, candidate: Candidate) -> str:
    tree, ends = candidate.tree, (candidate.subject, candidate.object)
    if any(_is_empty(end) for end in ends):
        return Doubt.EMPTY
    words = _stating_words(candidate)
    if any(_is_negated(tree, word) for word in words):
        return Doubt.NEGATED
    if any(_is_unreal(tree, word) for word in words):
        return Doubt.UNREAL
    if any(_has_rival_antecedent(parsed, end) for end in ends):
        return Doubt.ANTECEDENT
    if any(_is_about_another(parsed, candidate, end) for end in ends):
        return Doubt.OTHER_SUBJECT
    if candidate.relation == "provides" and _supports_a_product(candidate, words):
        return Doubt.SUPPORTED
    return Doubt.REVERSED if candidate.relation == "produces" and _is_reversed(candidate) else ""


def _is_empty(end: Reference) -> bool:
    if end.is_topic or end.named is None:
        return end.text.lower() in lexicon.PRONOUNS
    tokens = end.named.tokens
    telling = [token for token in tokens if token.lemma not in lexicon.IDLE_MODIFIERS and token.tag != "CD"]
    words = end.text.split()
    is_fragment = not lexicon.CONNECTIVES.isdisjoint((words[0], words[-1])) or words[-1] in lexicon.IDLE_MODIFIERS
    needs_document = any(token.text in ("it", "its", "them", "this", "these", "everything") for token in tokens)
    points = end.named.determiner in ("this", "these", "those") and end.named.head.text.islower()
    # A model number such as 8086 is a name.
    says_nothing = all(token.lemma in lexicon.EMPTY_NOUNS for token in telling) and (telling or len(end.text) < 3)
    return bool(is_fragment or needs_document or points or says_nothing)


def _stating_words(candidate: Candidate) -> list[Token]:
    """The words on the path between the terms; with one term implied, those from the other up to its verb."""
    tree = candidate.tree
    heads = [end.words.head for end in (candidate.subject, candidate.object) if end.words]
    if len(heads) == 2:
        up, top, down = tree.path(*heads)
        path = [*up, top, *down]
    else:
        path = tree.lineage(heads[0]) if heads else []
    # A first verb says nothing of the one joined to it that has its own auxiliary: "is not free but provides".
    joined = {tree.parent(word) for word in path if word.dependency == "conj" and _stands_alone(tree, word)}
    return [word for word in path if word not in joined]


def _stands_alone(tree: Tree, word: Token) -> bool:
    after_but = any(token.lemma == "but" for token in tree.children(tree.parent(word), "cc"))
    return after_but or word.tag in ("VBZ", "VBP", "VBD") or bool(tree.children(word, "aux", "auxpass"))


def _is_negated(tree: Tree, word: Token) -> bool:
    if word.lemma in ("lack", "without", "unlike") and word.dependency != "compound":
        return True
    for child in tree.children(word):
        following = tree.tokens[child.index + 1 : child.index + 2]
        is_idiom = following and following[0].lemma in ("only", "just", "-")
        marks = [child, *tree.children(child, "neg")] if child.lemma == "long" else [child]
        if not is_idiom and any(mark.lemma in lexicon.NEGATIONS for mark in marks):
            return True
    return False


def _is_unreal(tree: Tree, word: Token) -> bool:
    for child in tree.children(word):
        if child.text.lower() in lexicon.UNREAL_MODIFIERS:
            return True
        if child.dependency == "aux" and child.text.lower() in lexicon.HYPOTHETICAL_AUXILIARIES:
            return True
        if child.dependency == "mark" and child.lemma in ("if", "unless", "whether"):
            return True
    if not is_verb(word):
        return False
    governor = tree.parent(word)
    if word.dependency in ("ccomp", "xcomp") and governor.lemma in lexicon.UNREAL_VERBS:
        # "Is intended to" states a purpose.
        return not (governor.lemma == "intend" and governor.tag == "VBN" and word.lemma != "be")
    return word.lemma in ("plan", "expect", "schedule", "rumor", "rumour") and bool(tree.children(word, "auxpass"))


def _has_rival_antecedent(parsed: ParsedText, end: Reference) -> bool:
    """The proposer's choice must be the one that the rule of the latest subject makes too."""
    if end.route != "pronoun" or end.words is None:
        return False
    by_rule = parsed.antecedent(end.words.tree, end.words.head)
    if by_rule is None or end.named is None:
        return (by_rule is None) != end.is_topic
    return by_rule.head not in end.named.tokens


def _is_about_another(parsed: ParsedText, candidate: Candidate, end: Reference) -> bool:
    """The sentence never mentions the topic and has a name for its subject, or says what the topic's something is."""
    if not end.is_topic or parsed.document.is_manual:
        return False
    if end.words:
        return candidate.relation == "isa" and end is candidate.subject and end.words.head.dependency == "poss"
    subject, other = main_subject(candidate.tree), candidate.object if end is candidate.subject else candidate.subject
    return bool(subject and subject.tag == "NNP" and not (other.words and subject in other.words.tokens))


def _supports_a_product(candidate: Candidate, words: list[Token]) -> bool:
    """A forum that "supports PostgreSQL" works with it. What is all in capitals is more often a feature: TLS, ACID."""
    name = candidate.object.text
    return is_proper(name) and not head_of(name).isupper() and any(word.lemma == "support" for word in words)


def _is_reversed(candidate: Candidate) -> bool:
    """The product may not be the doer of a passive, nor the maker its subject."""
    tree, maker, product = candidate.tree, candidate.subject.words, candidate.object.words
    if maker is None or product is None:
        return False
    up, top, down = tree.path(maker.head, product.head)
    to_product = [token.dependency for token in down if token.dependency != "conj"]
    from_maker = [token.dependency for token in up if token.dependency != "conj"]
    by_product = to_product[-2:] == ["agent", "pobj"]
    return by_product or (from_maker == ["dobj"] and to_product == ["nsubj"] and is_verb(top))
