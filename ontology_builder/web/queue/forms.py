from typing import Any

from django import forms

from ontology_builder.web.forms import relation_names, valid
from relations.language.spelling import LONGEST_TERM
from review.models import Vote
from review.queue.actions import KINDS, Deed
from review.queue.calibration import LARGEST_ROUND
from review.queue.dealing import HAND_SIZE, LEASE
from review.queue.facts import Claim
from review.queue.guideline import DEFAULT, GENERAL
from review.queue.preferences import ORDERS

LONGEST_COMMENT = 2000
LONGEST_SECTION = 5000
LARGEST_ID = 2**63 - 1


class IdsField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(r"^[0-9]{1,18}(,[0-9]{1,18}){0,999}\Z", required=False)

    def clean(self, value: Any) -> list[int]:
        return [int(each) for each in super().clean(value).split(",") if each]


class ChosenForm(forms.Form):
    triples = IdsField()


class StepForm(ChosenForm):
    """One request from the review page: perhaps an action, then perhaps more cards."""

    hand = forms.UUIDField()
    holding = IdsField()
    want = forms.IntegerField(min_value=0, max_value=HAND_SIZE, required=False)
    relation = forms.ChoiceField(choices=relation_names, required=False)
    category = forms.CharField(required=False)
    term = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)


class ActionForm(forms.Form):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS])
    token = forms.UUIDField()
    ticket = forms.CharField()
    seconds = forms.FloatField(required=False)
    reason = forms.ChoiceField(choices=Vote.Reason.choices, required=False)
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False)


class ClaimForm(forms.Form):
    subject = forms.CharField(max_length=LONGEST_TERM)
    relation = forms.ChoiceField(choices=relation_names)
    object = forms.CharField(max_length=LONGEST_TERM)
    evidence = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)


def action_from(data: Any) -> Deed:
    fields = valid(ActionForm(data))
    if not 0 <= (fields["seconds"] or 0) <= LEASE.total_seconds():  # they were away, or the clock was set
        fields["seconds"] = None
    claim = Claim(**valid(ClaimForm(data))) if fields["kind"] in ("fix", "add") else None
    return Deed(**fields, claim=claim)


class PreferencesForm(forms.Form):
    order = forms.ChoiceField(choices=list(ORDERS.items()))
    overlap = forms.FloatField(label="Judged by two people (%)", min_value=0, max_value=100)
    cards = forms.ChoiceField(choices=[("", "Several claims on a card"), ("single", "One claim")], required=False)


class RoundForm(forms.Form):
    size = forms.IntegerField(label="Triples", min_value=1, max_value=LARGEST_ROUND, initial=30)


class GuidelineForm(forms.Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.label_suffix = ""
        for name in DEFAULT:
            label, box = "Every relation" if name == GENERAL else name, forms.Textarea({"rows": 7})
            self.fields[name] = forms.CharField(label=label, widget=box, max_length=LONGEST_SECTION, required=False)


class VerdictForm(forms.Form):
    verdict = forms.ChoiceField(choices=Vote.Verdict.choices)
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False)
