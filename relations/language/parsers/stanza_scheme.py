"""Rewrites a Universal Dependencies tree in the scheme of `tokens.Token`, which patterns and features read.

UD hangs function words under content words. Ours makes a copula or a preposition the head, and chains a list.
"""

from relations.language.parsers.tokens import Sentence, Token

# A label that is not here loses its subtype.
LABELS = {
    "root": "ROOT",
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "csubj:pass": "csubjpass",
    "aux:pass": "auxpass",
    "acl:relcl": "relcl",
    "nmod:poss": "poss",
    "nmod:desc": "compound",
    "compound:prt": "prt",
    "det:predet": "predet",
    "cc:preconj": "preconj",
    "obl": "npadvmod",
    "discourse": "intj",
    "vocative": "npadvmod",
    **dict.fromkeys(("fixed", "flat", "cop", "goeswith", "list", "orphan", "reparandum", "dislocated"), "dep"),
}
CLAUSE_PARTS = ("nsubj", "csubj", "expl", "aux", "mark", "cc", "punct", "advmod", "obl", "discourse", "vocative")
NEGATIONS = ("not", "n't", "n’t", "never")
LINKING_VERBS = ("become", "remain", "seem", "stay")


def from_universal(sentence: Sentence) -> Sentence:
    """Changes the tokens in place. Each comes with its UD head and label, the root being its own head."""
    tree = _Tree(sentence)
    for step in (tree.head_name_by_last_word, tree.raise_copula, tree.raise_preposition, tree.chain_list):
        for token in sentence:
            step(token)
    for token, label in [(token, tree.label(token)) for token in sentence]:
        token.dependency = label
    return sentence


def _kind(token: Token) -> str:
    return token.dependency.partition(":")[0]


def _is_adjective(token: Token) -> bool:
    return token.tag.startswith(("JJ", "RB"))


class _Tree:
    def __init__(self, tokens: Sentence) -> None:
        self.tokens = tokens
        self._children: list[set[int]] = [set() for _ in tokens]
        for token in tokens:
            if token.head != token.index:
                self._children[token.head].add(token.index)

    def children(self, token: Token, *kinds: str) -> list[Token]:
        children = (self.tokens[index] for index in sorted(self._children[token.index]))
        return [child for child in children if not kinds or _kind(child) in kinds]

    def attach(self, token: Token, head: Token, label: str = "") -> None:
        self._children[token.head].discard(token.index)
        token.head, token.dependency = head.index, label or token.dependency
        if head is not token:
            self._children[head.index].add(token.index)

    def swap(self, old: Token, new: Token, label: str) -> None:
        """The child `new` takes the place of `old`, which hangs under it by `label`."""
        self.attach(new, new if old.head == old.index else self.tokens[old.head], old.dependency)
        self.attach(old, new, label)

    def head_name_by_last_word(self, first: Token) -> None:
        """The head of "Dennis Ritchie" is "Ritchie", but that of "Windows 10" is "Windows"."""
        parts = self.children(first, "flat")
        words = [part for part in parts if part.tag != "CD" and part.index > first.index]
        for part in parts:
            part.dependency = "nummod" if part.tag == "CD" else "compound"
        if words:
            self.swap(first, words[-1], "compound")
            for child in self.children(first):
                self.attach(child, words[-1])

    def raise_copula(self, predicate: Token) -> None:
        if not (copulas := self.children(predicate, "cop")):
            return
        copula = copulas[0]
        is_clause = any(child.dependency.endswith(":outer") for child in self.children(predicate))
        if is_clause or predicate.tag.startswith("VB"):  # "its aim is to sort", "the point is that it works"
            is_clause, label = True, "ccomp" if self._has_own_subject(predicate) else "xcomp"
        else:
            label = "acomp" if _is_adjective(predicate) else "attr"
        self.swap(predicate, copula, label)
        for child in self.children(predicate):
            if child.index < copula.index if is_clause else self._belongs_to_clause(child, copula, predicate):
                self.attach(child, copula)

    def _has_own_subject(self, verb: Token) -> bool:
        return any(not child.dependency.endswith(":outer") for child in self.children(verb, "nsubj"))

    def _belongs_to_clause(self, child: Token, copula: Token, predicate: Token) -> bool:
        kind = _kind(child)
        if kind == "conj":  # "is a tool and runs on Linux", unlike "is a tool and a library"
            return child.tag.startswith(("VB", "MD")) or bool(self.children(child, "cop", "nsubj"))
        if child.index < copula.index < predicate.index:
            return kind != "case"
        if kind in ("obl", "advcl") and _is_adjective(predicate):  # "is useful for", "is able to"
            return False
        if kind == "punct":
            return child is self.tokens[-1]
        return kind in (*CLAUSE_PARTS, "advcl", "parataxis")

    def raise_preposition(self, content: Token) -> None:
        markers = [child for child in self.children(content, "case") if child.tag != "POS"]
        is_gerund = not markers and content.tag == "VBG" and not self.children(content, "nsubj", "aux")
        if is_gerund:  # "for compressing files"
            markers = [child for child in self.children(content, "mark") if child.tag == "IN" or child.lemma == "such"]
        if not markers:
            return
        preposition, role = self._preposition_of(markers[-1]), content.dependency
        parent = self.tokens[content.head]
        self.swap(content, preposition, "pcomp" if is_gerund else "pobj")
        for other in [*markers[:-1], *self.children(content, "cc")]:
            self.attach(other, preposition, "cc" if _kind(other) == "cc" else "advmod")
        if role == "conj" and parent.dependency in ("pobj", "pcomp"):  # "on Linux and on Windows"
            self.attach(preposition, self.tokens[parent.head])
        elif role not in ("conj", "root"):
            is_agent = preposition.lemma == "by" and not is_gerund and (role == "obl:agent" or parent.tag == "VBN")
            preposition.dependency = "agent" if is_agent else "prep"

    def _preposition_of(self, marker: Token) -> Token:
        """The word of a fixed phrase that patterns name: "as" in "such as"."""
        rest = self.children(marker, "fixed")
        if marker.lemma == "such" and rest:
            self.swap(marker, rest[-1], "amod")
            return rest[-1]
        return marker

    def chain_list(self, first: Token) -> None:
        """UD hangs every member under the first, and "and" under the member after it."""
        previous = first
        for member in self.children(first, "conj"):
            self.attach(member, previous)
            for word in self.children(member, "cc"):
                if word.index < member.index and word.dependency == "cc":
                    self.attach(word, previous)
            previous = member

    def label(self, token: Token) -> str:
        kind, parent = _kind(token), self.tokens[token.head]
        if kind == "mark" and token.tag == "TO":
            return "aux"
        if kind == "advmod" and token.text.lower() in NEGATIONS:
            return "neg"
        if kind == "xcomp" and not token.tag.startswith("VB"):
            is_linked = parent.lemma in LINKING_VERBS
            return ("acomp" if _is_adjective(token) else "attr") if is_linked else "oprd"
        if kind == "iobj" and not self.children(parent, "obj"):  # "allows users to edit"
            return "dobj"
        return LABELS.get(token.dependency) or LABELS.get(kind, kind)
