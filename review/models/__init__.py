"""The stored votes, audits, queue and history."""

from review.models.audits import Audit, AuditItem
from review.models.exclusions import Exclusion
from review.models.history import Action, Change
from review.models.logins import FailedLogin, Token
from review.models.queue import CalibrationRound, Lease, Look, SecondOpinion
from review.models.votes import Skip, Vote

__all__ = [
    "Action",
    "Audit",
    "AuditItem",
    "CalibrationRound",
    "Change",
    "Exclusion",
    "FailedLogin",
    "Lease",
    "Look",
    "SecondOpinion",
    "Skip",
    "Token",
    "Vote",
]
