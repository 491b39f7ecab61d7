"""Trains the smallest Stanza pipeline that loads. It learns its few sentences by heart, and parses others badly.

Run as `python tiny_stanza.py TREEBANK.conllu FOLDER`.
"""

import sys
from pathlib import Path

from stanza.models import lemmatizer, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

NETWORK = "--no_pretrain --no_char --hidden_dim 48 --num_layers 1 --dropout 0 --word_dropout 0 --optim adam --lr 0.01"
STEPS = 60


def train(treebank, folder):
    text, labels, contractions = folder / "text.txt", folder / "labels.txt", folder / "mwt.json"
    lines = treebank.read_text().splitlines()
    text.write_text(" ".join(line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")) + "\n\n")
    prepare_tokenizer_data.main([str(text), str(treebank), "-o", str(labels), "-m", str(contractions)])

    def run(module, name, files, options):
        common = ["--shorthand", "en_tiny", "--save_dir", folder, "--save_name", f"{name}.pt", "--cpu", "--seed", 1]
        module.main([*map(str, common + files), *options.split()])

    data = ["--train_file", treebank, "--eval_file", treebank]
    schedule = f"--max_steps {STEPS} --eval_interval {STEPS} --no_second_optim"
    run(
        tokenizer,
        "tokenize",
        ["--txt_file", text, "--label_file", labels, "--dev_txt_file", text, "--dev_label_file", labels]
        + ["--dev_conll_gold", treebank, "--conll_file", folder / "out.conllu", "--mwt_json_file", contractions],
        f"--lang en --steps {STEPS} --eval_steps {STEPS} --no_use_mwt --hidden_dim 16 --batch_size 8 --lr0 0.02 "
        "--max_seqlen 60 --dropout 0 --unit_dropout 0 --feat_dropout 0",
    )
    run(lemmatizer, "lemma", data, "--dict_only")
    run(
        tagger,
        "pos",
        data,
        f"--lang en {NETWORK} {schedule} --deep_biaff_hidden_dim 32 --composite_deep_biaff_hidden_dim 8",
    )
    run(parser, "depparse", data, f"--lang en {NETWORK} {schedule} --deep_biaff_hidden_dim 32")


if __name__ == "__main__":
    train(*map(Path, sys.argv[1:]))
