"""The stored documents, terms, triples and evidence."""

from relations.models.documents import Document, DocumentCategory, Passage, PassageMemory, Redirect
from relations.models.jobs import Job, UploadPart
from relations.models.proposers import Denial, OutsideCandidate, PatternChoice
from relations.models.releases import ImportedOntology, Release, ReleasedName
from relations.models.settings import Setting
from relations.models.terms import Meaning, Pin, Term
from relations.models.triples import Decider, Evidence, Hold, Moot, Origin, Status, Triple, Withdrawal
from relations.models.vocabulary import AddedRelation, Question

__all__ = [
    "AddedRelation",
    "Decider",
    "Evidence",
    "Hold",
    "ImportedOntology",
    "Job",
    "Meaning",
    "Moot",
    "Origin",
    "OutsideCandidate",
    "Denial",
    "Document",
    "DocumentCategory",
    "Passage",
    "PassageMemory",
    "PatternChoice",
    "Pin",
    "Question",
    "Redirect",
    "Release",
    "ReleasedName",
    "Setting",
    "Status",
    "Term",
    "Triple",
    "UploadPart",
    "Withdrawal",
]
