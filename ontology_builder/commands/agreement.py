import argparse
import json
from dataclasses import asdict

from ontology_builder.web.tags.figures import coefficient, share
from review.queue.agreement import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON; an undefined figure is null")


def run(arguments: argparse.Namespace) -> None:
    items = report.shared_items()
    if arguments.json:
        print(json.dumps(_as_json(items), indent=2, allow_nan=False))
    elif not items:
        print("No triple has been judged by two people yet, so agreement is undefined.")
    else:
        _print_tables(items)


def _as_json(items: list[report.Item]) -> dict:
    return {
        **asdict(report.summarise(items)),
        "pairs": [asdict(pair) for pair in report.pairs(items)],
        "relations": {name: asdict(summary) for name, summary in report.by_relation(items).items()},
        "periods": {name: asdict(summary) for name, summary in report.over_time(items).items()},
        "annotators": [asdict(person) for person in report.annotators(items)],
    }


def _print_tables(items: list[report.Item]) -> None:
    groups = {"All": report.summarise(items), **report.by_relation(items), **report.over_time(items)}
    _print_table(
        ("", "Triples", "Agreement", "Krippendorff's alpha", "Fleiss' kappa"),
        [
            (name, each.items, share(each.agreement), coefficient(each.alpha), coefficient(each.fleiss_kappa))
            for name, each in groups.items()
        ],
    )
    _print_table(
        ("Pair", "Triples", "Agreement", "Cohen's kappa", "95% interval"),
        [
            (f"{pair.a}, {pair.b}", pair.n, share(pair.agreement), coefficient(pair.kappa), _interval(pair))
            for pair in report.pairs(items)
        ],
    )
    _print_table(
        ("Annotator", "Verdicts", "Seconds each", "Agreement with the rest", "Kappa"),
        [
            (each.name, each.votes, _pace(each), share(each.agreement), coefficient(each.kappa))
            for each in report.annotators(items)
        ],
    )


def _interval(pair: report.Pair) -> str:
    return " to ".join(map(coefficient, pair.interval)) if pair.interval else "-"


def _pace(person: report.Person) -> str:
    return "-" if person.median_seconds is None else f"{person.median_seconds:.1f}"


def _print_table(header: tuple, rows: list[tuple]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(header, *rows, strict=True)]
    for name, *cells in header, *rows:
        print(f"{name:<{widths[0]}}", *(f"{cell:>{width + 1}}" for cell, width in zip(cells, widths[1:], strict=True)))
    print()
