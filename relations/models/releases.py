from django.db import models

from relations.models.terms import Term


class Release(models.Model):
    """An export frozen under a name."""

    name = models.CharField(max_length=64, unique=True)
    base_iri = models.TextField()
    version_iri = models.TextField()
    people_only = models.BooleanField(default=False)
    terms = models.PositiveIntegerField()
    facts = models.PositiveIntegerField()
    statements = models.BinaryField()  # the whole export, as compressed N-Triples
    outline = models.BinaryField()  # its terms and facts, as compressed JSON, for comparing releases
    changes = models.BinaryField()  # since the release before, as compressed JSON
    summary = models.TextField()  # the same in a line
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class ReleasedName(models.Model):
    """An IRI that has been published, and so must stay in every later export."""

    term = models.ForeignKey(Term, models.PROTECT, related_name="released_names")
    slug = models.TextField(unique=True)
    label = models.TextField()
    kind = models.CharField(max_length=16, choices=Term.Kind)


class ImportedOntology(models.Model):
    name = models.TextField(unique=True)  # its IRI or, if it has none, its file's name, numbered if that is taken
    iri = models.TextField(default="")
    # One with no IRI is known by its file. An upload has no path.
    file_name = models.TextField(default="")
    path = models.TextField(default="")
    title = models.TextField(default="")
    terms = models.PositiveIntegerField()
    facts = models.PositiveIntegerField()
    term_iris = models.JSONField(default=list)  # of every version imported
    disjoint = models.JSONField(default=list)  # groups of term ids
    updated = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.title or self.name
