from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from ontology_builder.jobs.following import run_now
from ontology_builder.services import defining
from relations.models import AddedRelation, Document
from relations.values.definitions import Definition, ready_made
from relations.values.vocabulary import READS_AS

TEXTS = {
    "wording": "how it reads between two terms, such as 'is licensed under'",
    "iri": "its IRI in exports (default: its name, in the ontology's schema)",
    "guideline": "what annotators are told counts",
}
LISTS = {
    "--subject-kind": "a class of the core that its subjects are under",
    "--object-kind": "the same for its objects",
    "--pattern": "such as 'X be released under Y'",
    "--field": "an infobox field that names its objects",
}


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="list the relations in use and the ready-made ones (the default)")
    actions.add_parser("show", help="print one's definition").add_argument("name", metavar="NAME")
    for name, summary in {"add": "add one, or switch it on again", "edit": "replace the parts given"}.items():
        action = actions.add_parser(name, help=summary)
        action.add_argument("name", metavar="NAME", help=f"your own, or one of {', '.join(ready_made())}")
        for part, meaning in TEXTS.items():
            action.add_argument(f"--{part}", help=meaning)
        for option, meaning in LISTS.items():
            action.add_argument(option, action="append", metavar="TEXT", help=f"{meaning}; may be repeated")
    actions.add_parser("off", help="stop proposing one").add_argument("name", metavar="NAME")


def run(arguments: Namespace) -> None:
    if arguments.action in (None, "list"):
        print(_listing())
    elif arguments.action == "show":
        print(_in_words(_definition(arguments.name)))
    else:
        print(f"{_change(arguments)}.", flush=True)
        extracted = run_now("extract", "Read the pages with the changed relations")
        if Document.objects.exists():
            print(extracted)


def _change(arguments: Namespace) -> str:
    if arguments.action == "off":
        return defining.switch_off(None, arguments.name).summary
    lists = (option[2:].replace("-", "_") for option in LISTS)
    parts = {part: getattr(arguments, part) for part in TEXTS} | {f"{it}s": getattr(arguments, it) for it in lists}
    change = defining.add_relation if arguments.action == "add" else defining.edit_relation
    return change(None, arguments.name, **parts).summary


def _listing() -> str:
    rows = {name: (wording, "built in") for name, wording in READS_AS.items()}
    rows |= {it.name: (it.wording, "on" if it.enabled else "off") for it in AddedRelation.objects.order_by("name")}
    rows |= {it.name: (it.wording, "ready-made, off") for it in ready_made().values() if it.name not in rows}
    return "\n".join(f"{name:<15} {wording:<19} {state}" for name, (wording, state) in rows.items())


def _definition(name: str) -> Definition:
    if name in ready_made() and not AddedRelation.objects.filter(name=name).exists():
        return ready_made()[name]
    return defining.definition_of(defining.added_relation(name))


def _in_words(definition: Definition) -> str:
    parts = {
        name: value.splitlines() if isinstance(value, str) else value for name, value in asdict(definition).items()
    }
    return "\n".join("\n  ".join([f"{name.replace('_', ' ')}:", *lines]) for name, lines in parts.items() if lines)
