"""The core that a workspace uses. Its admin's own files are kept in it, so that they travel with its backups."""

from functools import lru_cache
from typing import NamedTuple

from relations.core.concepts import Core
from relations.core.turtle import SHIPPED, read_core
from relations.models import Setting
from relations.values.documents import digest

SETTING, OWN_SETTING = "core", "own core"


class Choice(NamedTuple):
    shipped: bool = True
    own: str = ""  # the digest of an admin's Turtle, which extends the shipped core or stands in its place


def stored_choice() -> Choice:
    return Choice(**Setting.read(SETTING, {}))


def workspace_core() -> Core:
    return _core(stored_choice())


def core_texts() -> list[str]:
    return _texts(stored_choice().shipped, Setting.read(OWN_SETTING, ""))


def choose_core(shipped: bool, own: str = "") -> None:
    """Stores nothing if the two do not make a sound core."""
    if own:
        read_core(_texts(shipped, own))
    Setting.write(OWN_SETTING, own)
    Setting.write(SETTING, Choice(shipped, own and digest(own))._asdict())


@lru_cache(maxsize=2)
def _core(choice: Choice) -> Core:
    texts = _texts(choice.shipped, choice.own and Setting.read(OWN_SETTING, ""))
    return read_core(texts) if texts else Core()


def _texts(shipped: bool, own: str) -> list[str]:
    return [text for text in (SHIPPED.read_text(encoding="utf-8") if shipped else "", own) if text]
