"""The mapping from Universal Dependencies. It needs neither Stanza nor PyTorch."""

from collections import Counter

import pytest
from django.conf import settings

from classifiers.scoring.extraction import cached_parser
from relations.language.parsed import ParsedText
from relations.language.parsers.stanza_scheme import from_universal
from relations.language.parsers.tree import Tree
from relations.proposers.candidates import propose
from relations.proposers.doubts import doubt_about
from relations.proposers.patterns.matching import Matcher
from relations.proposers.patterns.syntax import builtin_patterns
from relations.values.documents import SourceDocument
from tests.support.treebank import CONSTRUCTIONS, NEGATED, rows_of, text_of, tokens_of, treebank_rows


def document_of(rows):
    return ParsedText(SourceDocument("", text_of(rows)), [from_universal(tokens_of(rows))])


@pytest.fixture(scope="module")
def matcher():
    return Matcher(builtin_patterns())


@pytest.fixture(scope="module")
def treebank(shared):
    return [rows for path in sorted((shared / "ud").glob("*.conllu.gz")) for rows in treebank_rows(path)]


@pytest.mark.parametrize("triple", CONSTRUCTIONS, ids=" ".join)
def test_the_same_patterns_read_each_construction(matcher, triple):
    candidates = propose(document_of(rows_of(CONSTRUCTIONS[triple])), matcher, None)
    assert triple in {(each.subject.text, each.relation, each.object.text) for each in candidates}


def test_a_negated_copula_is_doubted(matcher):
    parsed = document_of(rows_of(NEGATED))
    [candidate] = propose(parsed, matcher, None)
    assert doubt_about(parsed, candidate)


def test_every_treebank_sentence_stays_one_tree_in_spacys_labels(treebank):
    labels = set(cached_parser("spacy", settings.PARSER_MODEL).pipeline.get_pipe("parser").labels)
    assert len(treebank) > 4000
    for rows in treebank:
        tree = Tree(from_universal(tokens_of(rows)))
        assert len(tree.subtree(tree.root)) == len(rows), text_of(rows)
        assert [token for token in tree.tokens if token.dependency == "ROOT"] == [tree.root], text_of(rows)
        assert {token.dependency for token in tree.tokens} <= labels, text_of(rows)


def test_the_mapped_treebank_agrees_with_spacy_on_the_links_that_patterns_follow(treebank, matcher):
    """spaCy errs too, most of all on web text, so agreement cannot be complete."""
    from spacy.tokens import Doc

    pipeline = cached_parser("spacy", settings.PARSER_MODEL).pipeline
    sentences = [rows for rows in treebank if 8 <= len(rows) <= 25][::4]
    parses = pipeline.pipe(Doc(pipeline.vocab, [row[1] for row in rows]) for rows in sentences)
    seen, agreed = Counter(), Counter()
    for rows, parse in zip(sentences, parses, strict=True):
        propose(document_of(rows), matcher, None)
        for ours, theirs in zip(from_universal(tokens_of(rows)), parse, strict=True):
            seen[theirs.dep_] += 1
            agreed[theirs.dep_] += (ours.head, ours.dependency) == (theirs.head.i, theirs.dep_)
    for label in ("nsubj", "nsubjpass", "dobj", "attr", "acomp", "prep", "pobj", "aux", "neg", "cc", "conj", "poss"):
        assert agreed[label] / seen[label] > 0.6, label
