import unicodedata
from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from relations.language.spelling import LONGEST_KEY
from relations.models import Term, Triple
from relations.vocabulary import wordings
from review.models import Exclusion, Vote

LONGEST_DEFINITION = 2000


class Line(forms.CharField):
    """Text on one line, with no control characters: an RDF/XML file cannot hold them."""

    def to_python(self, value: Any) -> str:
        text = "".join(" " if unicodedata.category(each) == "Cc" else each for each in super().to_python(value) or "")
        return " ".join(unicodedata.normalize("NFC", text).split())


class EditForm(forms.Form):
    label = Line(max_length=LONGEST_KEY)
    kind = forms.ChoiceField(
        choices=Term.Kind,
        help_text="A class has kinds or examples (“web browser”). An individual is one named thing (“Firefox”).",
    )
    definition = Line(max_length=LONGEST_DEFINITION, required=False, widget=forms.Textarea(attrs={"rows": 4}))

    def __init__(self, term: Term, given: Mapping[str, Any]) -> None:
        """A field that is not given keeps the term's value, so a link can change the kind alone."""
        present = {field: getattr(term, field) for field in self.base_fields}
        chosen = {field: given[field] for field in present if field in given}
        super().__init__(present | chosen if chosen else None, initial=present, label_suffix="")
        # An imported definition may be longer than a typed one may, and must not stand in the way of a rename.
        if len(term.definition) > LONGEST_DEFINITION:
            self.fields["definition"].validators = []

    def changes(self) -> dict[str, str]:
        """Tidying a field's white space is no change: it would stop builds from updating that field."""
        tidied = {name: field.to_python(self.initial[name]) for name, field in self.fields.items()}
        return {name: value for name, value in self.cleaned_data.items() if value != tidied[name]}


class Name(Line):
    default_validators = [RegexValidator(r"\w", "A name needs a letter or a digit.")]


class FactForm(forms.Form):
    subject = Name(max_length=LONGEST_KEY, help_text="A term’s name, or a new one.")
    kind = forms.ChoiceField(label="If it is new, it is a", choices=Term.Kind, required=False)
    relation = forms.ChoiceField(choices=wordings)
    object = Name(max_length=LONGEST_KEY, help_text="For “is a”, the parent class.")
    term = forms.ModelChoiceField(Term.objects.all(), required=False, widget=forms.HiddenInput)
    replaces = forms.ModelChoiceField(Triple.objects.all(), required=False, widget=forms.HiddenInput)

    def clean_kind(self) -> str:
        return self.cleaned_data["kind"] or Term.Kind.CLASS

    def ask_only_for_a_parent(self) -> None:
        for name in "subject", "kind", "relation":
            self.fields[name].widget = forms.HiddenInput()
        self.fields["object"].label, self.fields["object"].help_text = "New parent", ""


class SynonymForm(forms.Form):
    name = Name(label="Synonym", max_length=LONGEST_KEY, help_text="Later builds read this name as the term.")


class MergeForm(forms.Form):
    into = forms.ModelChoiceField(Term.objects.all())


class SplitForm(forms.Form):
    label = Line(label="Label of the new term", max_length=LONGEST_KEY)


class DecideForm(forms.Form):
    verdict = forms.ChoiceField(choices=Vote.Verdict)
    overrule = forms.BooleanField(required=False)
    previewed = forms.IntegerField(required=False, min_value=0)


class SendBackForm(forms.Form):
    comment = Line(max_length=300, required=False)


class ExcludeForm(forms.Form):
    scope = forms.ChoiceField(label="Exclude a", choices=Exclusion.Scope)
    name = Line(label="Its name or address", max_length=2000)
