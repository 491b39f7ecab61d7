"""The options that `build` and `refresh` share."""

import argparse
from dataclasses import fields

from relations.sources.options import DEFAULT_DEPTH, SourceOptions


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading sources")
    group.add_argument("--whole", action="store_true", help="read every section of an article, not only its lead")
    group.add_argument(
        "--depth", type=int, metavar="N", help=f"levels of subcategories to follow (default: {DEFAULT_DEPTH})"
    )
    group.add_argument("--max-pages", type=int, metavar="N", help="the most articles to take from each source")
    group.add_argument(
        "--category",
        dest="categories",
        action="append",
        metavar="NAME",
        help="from files and dumps, take only the pages of this category (may be repeated)",
    )
    group.add_argument(
        "--wiki", metavar="API", help="the api.php that `wikipedia:` means (default: ONTOLOGY_BUILDER_WIKI, or English)"
    )
    add_contact_argument(group)
    group.add_argument(
        "--url-prefix",
        metavar="URL",
        help="gives each page with no address this one, followed by its title",
    )


def add_contact_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--contact",
        metavar="EMAIL",
        help="your email, web address or User: name, which Wikipedia requires (default: ONTOLOGY_BUILDER_CONTACT)",
    )


def options_from(arguments: argparse.Namespace) -> SourceOptions:
    given = {each.name: getattr(arguments, each.name, None) for each in fields(SourceOptions)}
    return SourceOptions(**{name: value for name, value in given.items() if value is not None})
