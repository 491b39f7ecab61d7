from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """As in "1 triple" and "1,200 triples"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 10) -> str:
    """As in "Git, Vim and 3 more"."""
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
