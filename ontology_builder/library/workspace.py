"""A workspace from Python. It has a process of its own, since Django allows a process one set of settings."""

import os
import pickle
import subprocess
import weakref
from collections.abc import Mapping
from pathlib import Path
from threading import Lock
from typing import Any, Literal, Self

from relations.lib.children import start_module
from relations.lib.errors import UserError
from relations.values.records import Triple

StrPath = str | os.PathLike[str]
Verdict = Literal["accept", "reject"]


class Workspace:
    """With a folder, the SQLite workspace there, which is made if need be. With none, the one that commands use.

    A fault in the input raises `UserError`, and changes nothing.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        home = {} if folder is None else {"ONTOLOGY_BUILDER_HOME": str(Path(folder).expanduser().absolute())}
        # The caller's own database and broker are not ours.
        self._environment = home and home | {"DATABASE_URL": "", "REDIS_URL": ""}
        self._environment["DJANGO_SETTINGS_MODULE"] = "ontology_builder.settings"
        self._child: subprocess.Popen | None = None
        self._turn = Lock()
        self._call("open")

    def build(self, *sources: StrPath, whole: bool = False, url_prefix: str = "") -> str:
        """Adds the pages of files, folders and `wikipedia:` sources, and extracts them. Returns a summary."""
        return self._call("build", [os.fspath(each) for each in sources], whole, url_prefix)

    def add_relation(self, name: str, **definition: str | list[str]) -> str:
        """A ready-made one, or yours. The keywords are the fields of a `Definition`."""
        return self._call("add_relation", name, definition)

    def triples(self, status: str = "", relation: str = "") -> list[Triple]:
        """The status `ontology` is `accepted` and `auto_accepted` together."""
        return self._call("triples", status, relation)

    def judge(self, verdicts: Mapping[int, Verdict], annotator: str) -> int:
        """A person's verdicts, by triple id. A new name is added, with no login. Returns how many were new."""
        return self._call("judge", dict(verdicts), annotator)

    def export(self, path: StrPath, style: Literal["owl", "plain", "skos"] = "owl", provenance: bool = True) -> int:
        """In the format that the file's extension names. Returns how many triples it wrote."""
        return self._call("export", Path(path), style, provenance)

    def close(self) -> None:
        """Ends the process. A later call starts another."""
        if self._child:
            self._end()
        self._child = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, operation: str, *arguments: object) -> Any:
        with self._turn:
            if not self._child:
                pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
                self._child = start_module("ontology_builder.library.serving", environment=self._environment, **pipes)
                self._end = weakref.finalize(self, _end, self._child)
            assert self._child.stdin and self._child.stdout
            try:
                self._child.stdin.write(pickle.dumps((Path.cwd(), operation, arguments)))
                self._child.stdin.flush()
                answer = pickle.load(self._child.stdout)
            except (EOFError, BrokenPipeError):
                self.close()
                raise RuntimeError("The workspace’s process died. Its standard error may say why.") from None
            except BaseException:  # as after Ctrl-C, when the answer would be taken for the next call's
                self.close()
                raise
        if isinstance(answer, UserError):
            raise answer
        return answer


def _end(child: subprocess.Popen) -> None:
    """Every operation is safe to kill."""
    child.kill()
    child.communicate()
