"""Probabilities and log-odds."""

import math

SUREST = 5e-5  # scores are kept to four places


def probability(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def log_odds(score: float) -> float:
    score = min(max(score, SUREST), 1 - SUREST)
    return math.log(score / (1 - score))


def believed(score: float, credence: float | None) -> float:
    """A sentence's score, moved by what the rest of the collection says of its triple."""
    return round(probability(log_odds(score) + credence), 4) if credence else score
