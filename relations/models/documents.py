from django.db import models

from relations.values.documents import Field, Link, Source, SourceDocument


class Document(models.Model):
    """A page, with its lead as `text`. One with no title holds a single sentence from a candidate file."""

    source = models.CharField(max_length=16)  # a `Source`, which says what the key is
    key = models.TextField()
    title = models.TextField(db_index=True)
    text = models.TextField()
    url = models.TextField(default="")
    links = models.JSONField(default=list)
    bold_names = models.JSONField(default=list)
    fields = models.JSONField(default=list, db_default=[])  # of its infobox
    whole = models.BooleanField(default=False, db_default=False)
    is_manual = models.BooleanField(default=False, db_default=False)
    has_topic = models.BooleanField(default=True, db_default=True)
    body = models.TextField(default="", db_default="")  # a digest of its sections
    path = models.TextField(default="", db_default="")
    wiki = models.TextField(default="")
    wikidata = models.TextField(default="", db_default="")  # its item's id
    revision = models.BigIntegerField(null=True)
    # Set whenever its text, its outside candidates or the patterns change; cleared together with storing its evidence.
    pending = models.BooleanField(default=True, db_index=True)
    # The shipped model that read its present text. An earlier one's evidence stands until an admin says otherwise.
    read_by = models.TextField(default="", db_default="")
    unlearnt = models.BooleanField(default=False, db_default=False, db_index=True)  # its names must be learnt again
    excluded = models.BooleanField(default=False)
    fault = models.TextField(default="")  # why its last extraction failed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "key"], name="one_document_a_key")]

    @property
    def whereabouts(self) -> str:
        """What tells it from a namesake."""
        return self.url or (self.key if self.source in (Source.FILE, Source.UPLOAD) else "no address")

    def as_source(self) -> SourceDocument:
        """Without what other tables hold of it."""
        return SourceDocument(
            self.title,
            self.text,
            self.url,
            links=links_from(self.links),
            bold_names=tuple(self.bold_names),
            fields=tuple(Field(box, name, text, links_from(links)) for box, name, text, links in self.fields),
            is_manual=self.is_manual,
            has_topic=self.has_topic,
        )


def links_from(stored: list[list]) -> tuple[Link, ...]:
    return tuple(Link(*link) for link in stored)


class Passage(models.Model):
    """A section."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages")
    key = models.TextField()
    heading = models.TextField()
    text = models.TextField()
    links = models.JSONField(default=list)


class PassageMemory(models.Model):
    """A `Memory`. It is only a cache."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="+")
    passage = models.TextField()  # its key; empty for the lead
    stamp = models.TextField()
    tagged = models.TextField()
    scores = models.BinaryField()


class DocumentCategory(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="categories")
    name = models.TextField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "name"], name="category_once_a_page")]


class Redirect(models.Model):
    title = models.TextField()
    site = models.TextField(default="")  # empty when the wiki is not known
    target = models.TextField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["title", "site"], name="one_redirect_a_title")]
