import argparse
import sys

from ontology_builder.services.team import add_person, give_password
from review.accounts.people import new_password


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--admin", action="store_true", help="let them manage sources, thresholds, people and exports")
    parser.add_argument("--password-stdin", action="store_true", help="read the password, instead of making one")
    parser.add_argument("--reset", action="store_true", help="give an existing person a new password")


def run(arguments: argparse.Namespace) -> None:
    password = sys.stdin.readline().rstrip("\r\n") if arguments.password_stdin else new_password()
    if arguments.reset:
        print(f"Changed the password of {give_password(None, arguments.name, password).username}.")
    else:
        user = add_person(None, arguments.name, password, arguments.admin)
        print(f"Added {user.username} as an {'admin' if user.is_staff else 'annotator'}.")
    if not arguments.password_stdin:
        print(f"Password: {password}")
