import argparse
import json

from classifiers.models import Side
from ontology_builder.services.thresholds import agreement_target, revert_threshold
from relations.lib.errors import UserError
from relations.values.vocabulary import RELATIONS
from review.audit import thresholds
from review.audit.judging import describe
from review.audit.reports import Report, report_of, reports

AGREEMENT = "agreement"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("lane", metavar="RELATION", nargs="?", help="also backbone or system:NAME; default: all")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--set", metavar="X", type=float, help="set it by hand, to a score from 0 to 1")
    action.add_argument("--off", action="store_true", help="leave these triples to people")
    action.add_argument("--tune", action="store_true", help="let the audit place it, with a 95%% guarantee")
    action.add_argument("--revert", action="store_true", help="take back the relation's last change")
    parser.add_argument("--target", metavar="P", help=f"with --tune: a precision such as 0.9 or 95%%, or '{AGREEMENT}'")
    parser.add_argument("--further", action="store_true", help="with --tune: ask for the next larger audit sample")
    parser.add_argument("--reject", action="store_true", help="act on the auto-reject threshold")
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def run(arguments: argparse.Namespace) -> None:
    if (arguments.target or arguments.further) and not arguments.tune:
        raise UserError("--target and --further go with --tune.")
    if arguments.revert and not arguments.lane:
        raise UserError("Name the relation to revert, as in: threshold isa --revert")
    side = Side.REJECT if arguments.reject else Side.ACCEPT
    lanes = [thresholds.lane_named(arguments.lane)] if arguments.lane else thresholds.lanes()
    outcomes = [
        f"{lane}: {outcome}" for lane in _to_change(arguments, lanes) if (outcome := _change(arguments, lane, side))
    ]
    shown = [report_of(lane, side) for lane in lanes] if arguments.reject else [r for r in reports() if r.lane in lanes]
    if arguments.json:
        print(json.dumps([report.as_json() for report in shown]))
    else:
        print("\n".join([*outcomes, *map(_in_words, shown)]))


def _to_change(arguments: argparse.Namespace, lanes: list[str]) -> list[str]:
    """Setting them all at once keeps to the four built-in relations, since other lanes' scores mean something else."""
    return lanes if arguments.lane or arguments.set is None else [lane for lane in lanes if lane in RELATIONS]


def _change(arguments: argparse.Namespace, lane: str, side: str) -> str:
    if arguments.set is not None or arguments.off:
        return f"{thresholds.set_by_hand(lane, side, arguments.set):,} moved"
    if arguments.tune:
        try:
            thresholds.tune(lane, side, _target(arguments.target, lane), further=arguments.further)
        except thresholds.TooFewTriples as cause:
            if arguments.lane:
                raise
            return str(cause)
    return revert_threshold(None, lane).summary if arguments.revert else ""


def _target(text: str | None, lane: str) -> float | None:
    if text is None:
        return None
    if text.lower() == AGREEMENT:
        return agreement_target(lane)
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        raise UserError(f"--target takes a precision such as 0.9 or 95%, or '{AGREEMENT}', not {text!r}.") from None
    return round(number / 100, 6) if number > 1 or text.endswith("%") else number


def _in_words(report: Report) -> str:
    head = f"{report.lane}: {describe(report.audit, report.score)} ({report.label.lower()}, target {report.target})"
    warning = f"\n  Warning: {report.audit.warning}" if report.audit.warning else ""
    return f"{head}\n  {' '.join(report.remarks)}{warning}"
