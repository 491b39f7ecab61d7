def counted(number: int, noun: str) -> str:
    """As in "1 triple" and "1,200 triples"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
