from review.models.exclusions import Exclusion
from review.models.history import Change
from review.models.votes import Vote

__all__ = [
    "Change",
    "Exclusion",
    "Vote",
]
