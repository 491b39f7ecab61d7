from argparse import ArgumentParser, Namespace

from ontology_builder.services.team import give_token, revoke_token
from relations.lib.errors import UserError
from review.accounts.people import user_named
from review.models import Token


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    actions.add_parser("list", help="list everyone's tokens (the default)")
    for name, summary in {"add": "make a token, and print it once", "revoke": "end a token at once"}.items():
        action = actions.add_parser(name, help=summary)
        action.add_argument("user", metavar="USER")
        action.add_argument("name", metavar="NAME", help="what the token is for")


def run(arguments: Namespace) -> None:
    if arguments.action in (None, "list"):
        tokens = Token.objects.order_by("user__username", "name").select_related("user")
        lines = [f"{it.user}\t{it.name}\tmade {it.created:%Y-%m-%d}\tlast used {it.used or 'never'}" for it in tokens]
        print("\n".join(lines) or "There are no tokens. Make one with: ontology-builder token add USER NAME")
    elif not (user := user_named(arguments.user)):
        raise UserError(f"There is no user named {arguments.user!r}.")
    elif arguments.action == "add":
        print(give_token(None, user, arguments.name))
    else:
        print(f"{revoke_token(None, user, arguments.name).summary}.")
