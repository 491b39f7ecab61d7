from django.db import models
from django.db.models.functions import Coalesce

from relations.models.documents import Document, Passage
from relations.models.terms import Term
from relations.values.findings import Doubt
from relations.values.vocabulary import LONGEST_RELATION


class Status(models.TextChoices):
    AUTO_ACCEPTED = "auto_accepted", "Auto-accepted"
    QUEUED = "queued", "Queued"
    AUTO_REJECTED = "auto_rejected", "Auto-rejected"
    ACCEPTED = "accepted", "Accepted"
    REJECTED = "rejected", "Rejected"
    DISPUTED = "disputed", "Disputed"
    MOOT = "moot", "Not asked"


IN_ONTOLOGY = (Status.AUTO_ACCEPTED, Status.ACCEPTED)
MACHINE_STATUSES = (Status.AUTO_ACCEPTED, Status.QUEUED, Status.AUTO_REJECTED, Status.MOOT)
OPEN = (Status.QUEUED, Status.MOOT)
PEOPLE_STATUSES = (Status.ACCEPTED, Status.REJECTED, Status.DISPUTED)
# Neither a candidate nor judged by anyone: its evidence has moved, gone or been excluded, or a term is blocked.
WITHDRAWN = models.Q(status=Status.AUTO_REJECTED) & ~models.Q(withdrawn="")


class Decider(models.TextChoices):
    MODEL = "model"
    PEOPLE = "people"
    IMPORT = "import"


class Hold(models.TextChoices):
    """Why the machine may not accept a triple, for the ontology's sake."""

    CYCLE = "cycle", "It would close a cycle of “is a” links."
    INDIVIDUAL = "individual", "Its object is an individual, and nothing can be a kind of an individual."
    INHERITED = "inherited", "Many terms would inherit it, and it is only said in passing."
    SWEEPING = "sweeping", "It would claim this one individual of every member of a class."
    CONCEPT = "concept", "Its subject is in the core ontology, which gives it other parents."
    DISJOINT = "disjoint", "Its subject is, more surely, of a kind that cannot also be this."
    STRAY = "stray", "One page says it, and its subject’s own page or several others give another kind."
    REVERSE = "reverse", "The same is claimed, more surely, in the other direction."


class Withdrawal(models.TextChoices):
    """Why a triple is no candidate."""

    NO_EVIDENCE = "no_evidence", "Nothing proposes it any more: its page has changed, or a pattern or the model has."
    EXCLUDED = "excluded", "Only excluded pages state it."
    BLOCKED = "blocked", "One of its terms is blocked."
    CIRCULAR = "circular", "Both its ends are the same term."


class Moot(models.TextChoices):
    """Why a verdict on a triple would add nothing, as long as some facts stay accepted."""

    IMPLIED = "implied", "It follows from accepted facts."
    RULED_OUT = "ruled_out", "Accepted facts rule it out."
    RESTATED = "restated", "Another wording of the same claim is accepted."


class Origin(models.TextChoices):
    """Where a piece of evidence comes from."""

    TEXT = "text"  # a proposer read it, and extracting its document again may replace it
    NAMES = "names"  # a backbone link
    PERSON = "person"
    IMPORT = "import"


DOUBTS = {
    Doubt.NEGATED.value: "The sentence may deny it.",
    Doubt.UNREAL.value: "The sentence may only plan, suppose or allege it.",
    Doubt.ANTECEDENT.value: "The pronoun may stand for something else.",
    Doubt.REVERSED.value: "The maker and the product may be the wrong way round.",
    Doubt.SUPPORTED.value: "The sentence may only say that it works with this other product.",
    Doubt.OTHER_SUBJECT.value: "The sentence may be about something other than the page’s topic.",
    Doubt.EMPTY.value: "A term may be empty, or need its page to be understood.",
}


VALUE = models.F("score") * models.F("weight")  # the facts that a verdict is expected to add


class Triple(models.Model):
    """One claim between two terms, however many sentences state it."""

    subject = models.ForeignKey(Term, models.PROTECT, related_name="as_subject", db_index=False)
    relation = models.CharField(max_length=LONGEST_RELATION)
    object = models.ForeignKey(Term, models.PROTECT, related_name="as_object")

    # From its best evidence.
    score = models.FloatField(default=0)
    lane = models.CharField(max_length=64, null=True)  # noqa: DJ001 - None where no model scored it
    doubt = models.TextField(choices=DOUBTS, default="")
    outdated = models.BooleanField(default=False)  # its evidence has changed since
    credence = models.FloatField(default=0, db_default=0)  # log-odds that all the evidence adds to a sentence's

    dissent = models.FloatField(default=0, db_default=0)  # the score that it has lost to other systems' denials

    # From the accepted facts around it.
    moot = models.TextField(choices=Moot, default="", db_default="")
    weight = models.FloatField(default=1, db_default=1)  # how many facts hang on it, stated and inferred
    stake = models.FloatField(default=0, db_default=0)  # how many are likely to be wrong, if it is worth a second look
    weighed_in = models.BooleanField(default=False, db_default=False)  # it was in the ontology when last weighed
    unweighed = models.BooleanField(default=True, db_default=True)

    hold = models.TextField(choices=Hold, default="")
    withdrawn = models.TextField(choices=Withdrawal, default="")
    known_from = models.TextField(db_default="", default="")  # the imported ontology that already states it
    sent_back = models.BooleanField(default=False)
    lottery = models.FloatField()  # a fixed number in [0, 1), unrelated to the score, for drawing samples

    # Only the gate writes these.
    clears = models.BooleanField(default=False, db_default=False)  # it is likely only because its threshold is low
    status = models.CharField(max_length=16, choices=Status, default=Status.QUEUED)
    decider = models.CharField(max_length=8, choices=Decider, default="")
    deciding_model = models.IntegerField(null=True)  # a version's id
    deciding_people = models.JSONField(default=list)  # their ids

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "relation", "object"], name="one_triple_a_claim")]
        indexes = [
            models.Index(fields=["status", "-score", "relation"], name="triple_queue_order"),
            models.Index(models.F("status"), VALUE.desc(), name="triple_value_order"),
            models.Index(fields=["-stake"], condition=models.Q(stake__gt=0), name="triples_at_stake"),
            models.Index(fields=["id"], condition=models.Q(unweighed=True), name="unweighed_triples"),
            models.Index(fields=["id"], condition=models.Q(outdated=True), name="outdated_triples"),
            models.Index(fields=["id"], condition=models.Q(clears=True), name="clearing_triples"),
            models.Index(fields=["subject"], condition=~models.Q(hold=""), name="held_triples"),
        ]


def status_in(*statuses: str) -> models.Q:
    """Negated, or SQLite would start from the index on status, and visit all that have it to find a few."""
    return ~models.Q(status__in=sorted(set(Status.values) - set(statuses)))


ACCEPTED = Triple.objects.filter(status_in(*IN_ONTOLOGY))

# No lane and no score: what people add must not enter the audit of what the model proposed.
BY_A_PERSON = {"score": 0, "starter_score": 0, "proposers": ["person"], "origin": Origin.PERSON}


class Evidence(models.Model):
    """One statement of a triple."""

    document = models.ForeignKey(Document, models.PROTECT, null=True, related_name="evidence")
    triple = models.ForeignKey(Triple, models.PROTECT, null=True, related_name="evidence")  # None until resolved
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.TEXT.value)
    relation = models.CharField(max_length=LONGEST_RELATION)
    sentence = models.TextField(default="")
    passage = models.TextField(default="", db_default="")  # its section's key; empty for the lead
    heading = models.TextField(default="", db_default="")
    offset = models.IntegerField(null=True)  # of the sentence, in its passage

    subject_text = models.TextField()
    subject_start = models.IntegerField(null=True)
    subject_end = models.IntegerField(null=True)
    subject_is_topic = models.BooleanField(default=False)
    subject_link = models.TextField(default="")
    subject_tags = models.TextField(default="")
    subject_determiner = models.TextField(default="")

    object_text = models.TextField()
    object_start = models.IntegerField(null=True)
    object_end = models.IntegerField(null=True)
    object_is_topic = models.BooleanField(default=False)
    object_link = models.TextField(default="")
    object_tags = models.TextField(default="")
    object_determiner = models.TextField(default="")

    proposers = models.JSONField(default=list)
    pattern = models.TextField(default="")
    lane = models.CharField(max_length=64, null=True)  # noqa: DJ001 - None where no model scored it
    starter_score = models.FloatField()
    score = models.FloatField()  # under the active model version
    scored_by = models.IntegerField(db_default=0, default=0)  # that version's id, or 0 for the starter
    doubt = models.TextField(choices=DOUBTS, default="")
    reasons = models.JSONField(default=dict)
    view = models.TextField(default="", db_default="")  # the encoder's, of a pair in an added relation
    denials = models.IntegerField(default=0, db_default=0)  # how many other systems say that it is wrong
    known_from = models.TextField(db_default="", default="")  # set when an imported ontology, not a page, states it

    class Meta:
        indexes = [models.Index(fields=["id"], condition=models.Q(denials__gt=0), name="denied_evidence")]


def passage_text() -> Coalesce:
    """Of a piece of evidence."""
    section = Passage.objects.filter(document=models.OuterRef("document"), key=models.OuterRef("passage"))
    return Coalesce(models.Subquery(section.values("text")[:1]), "document__text")
