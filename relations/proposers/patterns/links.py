"""A sentence as the links that patterns follow. Relative clauses, participles and lists are spelt out here."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from relations.language.parsers.tokens import Token
from relations.language.parsers.tree import Tree, is_nominal, is_verb

Connections = dict[Token, list[tuple[str, Token]]]
COMPLEMENTS = ("dobj", "attr", "acomp", "oprd", "xcomp", "ccomp")
CLAUSES = ("xcomp", "advcl", "acl", "relcl", "ccomp")


def links_of(tree: Tree) -> Connections:
    links: Connections = defaultdict(list)
    for token in tree.tokens:
        for source, link, first in _links_around(tree, token):
            links[source] += [(link, target) for target in tree.with_conjuncts(first)]
        if is_verb(token):
            _link_subjects(tree, token, links)
    return links


def _links_around(tree: Tree, token: Token) -> Iterator[tuple[Token, str, Token]]:
    objects = tree.children(token, "dobj", "attr")
    for preposition, target in tree.prepositional_objects(token):
        # The parser hangs "for Y" in "is a tool for Y" on either word.
        yield from (
            (source, preposition, target)
            for source in [token, *objects]
            if source is token or source.index < target.index
        )
    for child in tree.children(token):
        if child.dependency in CLAUSES and tree.is_infinitive(child):
            doers = tree.children(child, "nsubj")
            yield from ((token, "", doer) for doer in doers)
            yield from ((source, "to", child) for source in [token, *objects, *doers])
        elif child.dependency in COMPLEMENTS:
            yield from ((verb, "", child) for verb in _verbs_sharing(tree, token))
        elif child.dependency in ("relcl", "acl") and token in subjects(tree, child) and not _is_passive(tree, child):
            yield token, "that", child
        elif child.dependency == "appos":
            parted = any(word.text in ",(:—–" for word in tree.tokens[token.index : child.index])
            yield token, "," if parted else "", child
    if token.dependency == "poss":
        yield token, "'s", tree.parent(token)


def _verbs_sharing(tree: Tree, verb: Token) -> list[Token]:
    """In "designs and sells chips", both verbs have the last one's object."""
    verbs = [verb]
    while verb.dependency == "conj" and not tree.children(verb := tree.parent(verb), *COMPLEMENTS, "prep"):
        verbs.append(verb)
        if verb.head == verb.index:
            break
    return verbs


def _link_subjects(tree: Tree, verb: Token, links: Connections) -> None:
    entry = verb
    if _is_passive(tree, verb):
        # "a tool used for" has no "be" of its own, so every passive gets a stand-in.
        entry = replace(verb, text="be", lemma="be")
        links[entry].append(("", verb))
        if not tree.children(verb, "agent"):
            for later in tree.with_conjuncts(verb)[1:]:
                links[verb] += [pair for pair in tree.prepositional_objects(later) if pair[0] == "by"]
    for subject in subjects(tree, verb):
        links[subject].append(("", entry))


def _is_passive(tree: Tree, verb: Token) -> bool:
    if verb.tag not in ("VBN", "VBD") or tree.children(verb, "dobj", "attr"):
        return False
    if tree.children(verb, "auxpass", "agent"):
        return True
    return verb.tag == "VBN" and not tree.children(verb, "aux", "nsubj")


def subjects(tree: Tree, verb: Token) -> list[Token]:
    """Who or what the verb is about, though another clause may hold the word."""
    for token in tree.lineage(verb):
        own = tree.children(token, "nsubj", "nsubjpass")
        if own and (token is not verb or not tree.is_infinitive(verb)):
            is_relative = own[0].tag in ("WDT", "WP") or own[0].lemma == "that"
            if not is_relative:
                return tree.with_conjuncts(own[0])
            return [tree.parent(token)] if token.dependency == "relcl" else []
        if token.dependency in ("acl", "relcl"):
            return [tree.parent(token)]
        if own or is_nominal(token) or token.dependency not in ("conj", "advcl", "xcomp", "pcomp", "prep", "acomp"):
            break
    return []
