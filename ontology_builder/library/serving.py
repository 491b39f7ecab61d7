"""The process behind a `Workspace`: it takes pickled calls from its parent, and answers each."""

import os
import pickle
import signal
from importlib import import_module
from typing import Any

from ontology_builder.environment import set_up_django
from relations.lib.errors import UserError


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed can get among the answers
    calls = os.fdopen(0, "rb")
    while calls.peek(1):
        folder, operation, arguments = pickle.load(calls)
        os.chdir(folder)
        pickle.dump(_answer(operation, arguments), answers)
        answers.flush()


def _answer(operation: str, arguments: tuple) -> Any:
    try:
        set_up_django()
        from ontology_builder.services.workspace import errors_explained

        with errors_explained():
            return getattr(import_module("ontology_builder.library.operations"), operation)(*arguments)
    except UserError as error:
        return UserError(str(error))


if __name__ == "__main__":
    main()
