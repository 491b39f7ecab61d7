"""Sentences in Universal Dependencies, as Stanza emits them."""

import gzip

from relations.language.parsers.tokens import Token

# A word is text/tag/head/label, then its lemma if that differs. Model-labelled by the UD guidelines.
IS = "is/VBZ/4/cop/be a/DT/4/det"
CONSTRUCTIONS = {
    ("Gzip", "isa", "program"): f"Gzip/NNP/4/nsubj {IS} format/NN/0/root and/CC/7/cc a/DT/7/det program/NN/4/conj",
    ("Zed", "isa", "editor"): f"Zed/NNP/4/nsubj {IS} kind/NN/0/root of/IN/6/case editor/NN/4/nmod",
    ("Redis", "isa", "database"): "Redis/NNP/6/nsubj ,/,/4/punct a/DT/4/det database/NN/1/appos ,/,/4/punct "
    "works/VBZ/0/root/work",
    ("Safari", "isa", "browsers"): "People/NNS/2/nsubj use/VBP/0/root browsers/NNS/2/obj/browser such/JJ/6/case "
    "as/IN/4/fixed Firefox/NNP/3/nmod ,/,/8/punct Chrome/NNP/6/conj and/CC/10/cc Safari/NNP/6/conj",
    ("Git", "isa", "standard"): "Git/NNP/2/nsubj became/VBD/0/root/become a/DT/4/det standard/NN/2/xcomp",
    ("Gzip", "usedFor", "compress files"): f"Gzip/NNP/4/nsubj {IS} program/NN/0/root used/VBN/4/acl/use to/TO/7/mark "
    "compress/VB/5/xcomp files/NNS/7/obj/file",
    ("Git", "usedFor", "tracking changes"): f"Git/NNP/4/nsubj {IS} tool/NN/0/root for/IN/6/mark "
    "tracking/VBG/4/acl/track changes/NNS/6/obj/change",
    ("Git", "usedFor", "backups"): "Git/NNP/3/nsubj is/VBZ/3/cop/be useful/JJ/0/root for/IN/5/case "
    "backups/NNS/3/obl/backup",
    ("Emacs", "usedFor", "edit text"): "Emacs/NNP/2/nsubj allows/VBZ/0/root/allow users/NNS/2/iobj/user to/TO/5/mark "
    "edit/VB/2/xcomp text/NN/5/obj",
    ("Linus Torvalds", "produces", "Git"): "Git/NNP/3/nsubj:pass was/VBD/3/aux:pass/be created/VBN/0/root/create "
    "by/IN/5/case Linus/NNP/3/obl:agent Torvalds/NNP/5/flat",
    ("Kafka", "provides", "storage"): f"Kafka/NNP/4/nsubj {IS} broker/NN/0/root that/WDT/6/nsubj "
    "provides/VBZ/4/acl:relcl/provide replication/NN/6/obj and/CC/9/cc storage/NN/7/conj",
    ("Vim", "provides", "macros"): f"Vim/NNP/4/nsubj {IS} tool/NN/0/root and/CC/6/cc offers/VBZ/4/conj/offer "
    "macros/NNS/6/obj/macro",
}
NEGATED = "Vim/NNP/5/nsubj is/VBZ/5/cop/be not/RB/5/advmod a/DT/5/det compiler/NN/0/root"


def rows_of(notation):
    """As CoNLL-U columns, with a full stop added."""
    words = [word.split("/") for word in notation.split()]
    words.append([".", ".", str([word[3] for word in words].index("root") + 1), "punct"])
    return [
        [str(number), text, (lemma or [text])[0], "X", tag, "_", head, label, "_", "_"]
        for number, (text, tag, head, label, *lemma) in enumerate(words, 1)
    ]


def treebank_rows(path):
    """Each sentence of a treebank, without its multiword tokens and empty nodes."""
    blocks = gzip.decompress(path.read_bytes()).decode().strip().split("\n\n")
    rows = ([line.split("\t") for line in block.split("\n")] for block in blocks)
    return [[row for row in sentence if row[0].isdecimal()] for sentence in rows]


def text_of(rows):
    return " ".join(row[1] for row in rows)


def tokens_of(rows):
    tokens, start = [], 0
    for index, (_, text, lemma, _, tag, _, head, label, *_) in enumerate(rows):
        head = int(head) - 1 if int(head) else index
        tokens.append(Token(index, start, start + len(text), text, lemma.lower(), tag, head, label))
        start += len(text) + 1
    return tokens


def conllu_of(sentences):
    plain = ([[*row[:8], "_", "_"] for row in rows] for rows in sentences)
    return "".join(
        f"# text = {text_of(rows)}\n" + "".join("\t".join(row) + "\n" for row in rows) + "\n" for rows in plain
    )
