"""python -m training.experiments SHARED [-o FOLDER]: about 8 minutes and 4 GB."""

import argparse
import os
import sys
from pathlib import Path

from training.experiments.papers import Experiments

parser = argparse.ArgumentParser(description="Runs the papers' experiments on the labelled leads.")
parser.add_argument("shared", type=Path, help="the folder of leads and labels")
parser.add_argument("-o", "--output", type=Path, default=Path("evaluation"), metavar="FOLDER")
arguments = parser.parse_args()

parser_model = os.environ.get("ONTOLOGY_BUILDER_PARSER_MODEL", "")
report = Experiments(arguments.shared, parser_model, lambda step: print(f"Measuring: {step}", file=sys.stderr)).report()
print(report)
report.save(arguments.output)
