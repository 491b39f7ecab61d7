"""Words for who decided a triple."""

from functools import cached_property
from typing import Protocol

from django.contrib.auth.models import User

from relations.models import Decider


class Decided(Protocol):
    @property
    def decider(self) -> str: ...
    @property
    def deciding_model(self) -> int | None: ...
    @property
    def deciding_people(self) -> list[int]: ...
    @property
    def known_from(self) -> str: ...


class Deciders:
    @cached_property
    def _names(self) -> dict[int, str]:
        return dict(User.objects.values_list("pk", "username"))

    def of(self, triple: Decided) -> str:
        match triple.decider:
            case Decider.MODEL:
                return f"model {triple.deciding_model}"
            case Decider.PEOPLE:
                return ", ".join(sorted(self._names[person] for person in triple.deciding_people))
            case Decider.IMPORT:
                return f"imported from {triple.known_from}"
        return ""
