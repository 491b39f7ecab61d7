"""Trains a tagger for each fold of the gold, and the final one on all of it."""

import argparse
from pathlib import Path

from huggingface_hub import snapshot_download

from relations.proposers.tagger.tagger import TOKENIZER_FILE
from training.tagger.encoder import WEIGHTS_FILE
from training.tagger.recipe import BASE
from training.tagger.stages import Run


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tagger", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds gold/ and wikipedia/")
    parser.add_argument("--work", type=Path, required=True, help="for the models; what is already there is kept")
    given = parser.parse_args()
    run = Run(given.shared, given.work, Path(snapshot_download(BASE, allow_patterns=[WEIGHTS_FILE, TOKENIZER_FILE])))
    run.train()
    run.report()


if __name__ == "__main__":
    main()
