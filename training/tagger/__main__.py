"""Trains the teachers, their student, and from it a tagger for each fold of the gold and the final one."""

import argparse
from pathlib import Path

from huggingface_hub import snapshot_download

from relations.proposers.tagger.tagger import TOKENIZER_FILE
from training.tagger import recipe
from training.tagger.encoder import WEIGHTS_FILE
from training.tagger.stages import Run, report, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.tagger", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds gold/ and wikipedia/")
    parser.add_argument("--work", type=Path, required=True, help="for the models; what is already there is kept")
    parser.add_argument("--base", type=Path, help=f"a folder that holds {recipe.BASE}; by default it is downloaded")
    parser.add_argument("--layers", type=int, default=recipe.LAYERS, help="the student's")
    parser.add_argument("--teachers", type=int, default=recipe.TEACHERS, help="0 suits a machine with no GPU")
    given = parser.parse_args()
    base = given.base or Path(snapshot_download(recipe.BASE, allow_patterns=[WEIGHTS_FILE, TOKENIZER_FILE]))
    train(run := Run(given.shared, given.work, base, given.layers, given.teachers))
    report(run)


if __name__ == "__main__":
    main()
