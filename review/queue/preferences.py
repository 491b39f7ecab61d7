from dataclasses import asdict, dataclass

from relations.models import Setting

NAME = "queue"
ORDERS = {"valuable": "Most valuable first", "likeliest": "Likeliest first", "uncertain": "Most uncertain first"}


@dataclass(frozen=True)
class Preferences:
    """An admin's choices for the queue."""

    order: str = "valuable"
    overlap: float = 0.1  # the share of triples that two people judge
    grouped: bool = True  # several claims may share a card

    @classmethod
    def read(cls) -> "Preferences":
        return cls(**Setting.read(NAME, {}))

    @classmethod
    def read_and_lock(cls) -> "Preferences":
        """Whoever holds this row is the only dealer, so no card goes to two people."""
        return cls(**Setting.objects.select_for_update().get_or_create({"value": {}}, name=NAME)[0].value)

    def write(self) -> None:
        Setting.write(NAME, asdict(self))
