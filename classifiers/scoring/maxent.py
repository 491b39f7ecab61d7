"""A trained MaxEnt as plain weights. Scoring with it needs no scikit-learn; `training.maxent` trains it."""

from dataclasses import dataclass

from classifiers.scoring.features import Features
from relations.values.odds import probability

Table = dict[str, dict[str, float]]  # by relation


@dataclass(frozen=True)
class MaxEnt:
    weights: Table
    intercepts: dict[str, float]
    typical: Table  # each group's mean share of the log-odds, against which a reason is measured

    def shares(self, relation: str, features: Features) -> dict[str, float]:
        """Each group's share of the log-odds."""
        weight = self.weights[relation].get
        return {
            group: sum([weight(name, 0) * value for name, value in values.items()])
            for group, values in features.items()
        }

    def log_odds(self, relation: str, features: Features) -> float:
        return self.intercepts[relation] + sum(self.shares(relation, features).values())

    def judge(self, relation: str, features: Features) -> tuple[float, dict[str, float]]:
        """The probability, and how far each group moved its log-odds from those of a typical candidate."""
        shares, typical = self.shares(relation, features), self.typical[relation]
        reasons = {group: round(share - typical.get(group, 0), 2) for group, share in shares.items()}
        return probability(self.intercepts[relation] + sum(shares.values())), reasons
