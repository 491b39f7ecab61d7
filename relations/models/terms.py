from django.db import models

from relations.models.documents import Document


class Term(models.Model):
    class Kind(models.TextChoices):
        CLASS = "class"
        INDIVIDUAL = "individual"

    label = models.TextField(db_index=True)
    # What its mentions have in common (`relations.terms.senses`). It outlives renames and merges.
    key = models.TextField(unique=True, null=True)  # noqa: DJ001
    # The IRI's local name. It is fixed when the term is made, so that a rename breaks nobody's links.
    slug = models.TextField(unique=True)
    imported_iri = models.TextField(default="")
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.CLASS)
    is_purpose = models.BooleanField(default=False)  # an activity, worded as a verb phrase: "compressing files"
    aliases = models.JSONField(default=list)
    definition = models.TextField(default="")
    title = models.TextField(default="")  # of its Wikipedia document, stored or only linked to
    url = models.TextField(default="")
    document = models.ForeignKey(Document, models.SET_NULL, null=True, related_name="terms")
    edited = models.JSONField(default=list)  # the fields that a person has set, which no build changes
    # By field: what an import has put there, and what it covered, which comes back when the import is removed.
    covered = models.JSONField(default=dict)
    blocked = models.BooleanField(default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="absorbed")

    document_count = models.IntegerField(default=0)  # how many pages name it, no longer counted once they are many
    established = models.BooleanField(default=False)  # it is a term in its own right, which others can go under
    family = models.TextField(default="", db_index=True)  # the end of its name, shared with its likely parents
    profile = models.TextField(default="", db_default="")  # what the triples that lead to it were last scored by
    outdated = models.BooleanField(default=False)  # its mentions have changed since it was described
    unplaced = models.BooleanField(default=False)  # its backbone link and holds have yet to be worked out

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(**{flag: True}), name=f"{flag}_terms")
            for flag in ("outdated", "unplaced", "blocked")
        ]

    def __str__(self) -> str:
        return self.label


class Meaning(models.Model):
    """One thing that a name can stand for, on any document."""

    class Source(models.TextChoices):
        TITLE = "title"
        ALIAS = "alias"
        ACRONYM = "acronym"
        REDIRECT = "redirect"
        PERSON = "person"
        # Clues from what a document states (`relations.terms.bearers`), which are no names of their term.
        MAKER = "maker"
        PRODUCT = "product"
        MADE = "made"
        SHORT = "short"
        SURNAME = "surname"

    CLUES = (Source.MAKER, Source.PRODUCT, Source.MADE, Source.SHORT, Source.SURNAME)

    name = models.TextField(db_index=True)
    folded = models.TextField(db_index=True)
    source = models.CharField(max_length=16, choices=Source)
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="meanings")  # the page that says so
    key = models.TextField(db_index=True)  # of the term, which may not exist yet
    full_name = models.TextField()
    title = models.TextField(default="")
    imported = models.BooleanField(default=False)  # an imported ontology gave the name, and takes it away again


class Pin(models.Model):
    """An admin's word that a name, on one document, stands for this term. It makes a split outlast later builds."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="pins")
    text = models.TextField()
    term = models.ForeignKey(Term, models.CASCADE, related_name="pins")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "text"], name="one_pin_a_name")]
