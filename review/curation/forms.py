import unicodedata
from typing import Any

from django import forms

from relations.models import Term
from review.models import Exclusion, Vote

LONGEST_LABEL = 200
LONGEST_DEFINITION = 2000


class Line(forms.CharField):
    """Text on one line, with no control characters: an RDF/XML file cannot hold them."""

    def to_python(self, value: Any) -> str:
        text = "".join(" " if unicodedata.category(each) == "Cc" else each for each in super().to_python(value) or "")
        return " ".join(unicodedata.normalize("NFC", text).split())


class EditForm(forms.Form):
    label = Line(max_length=LONGEST_LABEL)
    kind = forms.ChoiceField(
        choices=Term.Kind,
        help_text="A class has kinds or examples (“web browser”). An individual is one named thing (“Firefox”).",
    )
    definition = Line(max_length=LONGEST_DEFINITION, required=False, widget=forms.Textarea(attrs={"rows": 4}))

    def __init__(self, term: Term, given: dict[str, str]) -> None:
        """A field that is not given keeps the term's value, so a link can change the kind alone."""
        self.present = {field: getattr(term, field) for field in self.base_fields}
        chosen = {field: given[field] for field in self.present if field in given}
        super().__init__(self.present | chosen if chosen else None, initial=self.present)
        for field in self.present.keys() - chosen.keys() if chosen else ():
            del self.fields[field]


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(Term.objects.all())


class SplitForm(forms.Form):
    label = Line(label="Label of the new term", max_length=LONGEST_LABEL)


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=Vote.Verdict)


class DecideForm(VerdictForm):
    overrule = forms.BooleanField(required=False)
    previewed = forms.IntegerField(required=False, min_value=0)


class SendBackForm(forms.Form):
    comment = Line(max_length=300, required=False)


class ExcludeForm(forms.Form):
    scope = forms.ChoiceField(label="Exclude a", choices=Exclusion.Scope)
    name = Line(label="Its name", max_length=300)
