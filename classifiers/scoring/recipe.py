"""The settings that decide what extraction finds. They cross to worker processes, so they are plain data."""

from dataclasses import dataclass

from relations.proposers.patterns.syntax import Pattern, builtin_patterns, parse_pattern


@dataclass(frozen=True)
class Recipe:
    parser: str
    parser_model: str
    floor: float
    added: tuple[tuple[str, str], ...] = ()  # each a relation and a pattern's text
    switched_off: tuple[tuple[str, str], ...] = ()
    fields: tuple[tuple[str, str], ...] = ()  # each an added relation and the name of an infobox's field

    def patterns(self) -> list[Pattern]:
        builtin = [each for each in builtin_patterns() if (each.relation, each.text) not in self.switched_off]
        return [*builtin, *(parse_pattern(*each) for each in self.added)]
