from django import forms

from classifiers.models import Side


class ThresholdForm(forms.Form):
    """Each of the page's buttons reads the fields that it needs."""

    lane = forms.CharField()
    side = forms.ChoiceField(choices=Side.choices)
    action = forms.ChoiceField(choices=[(each, each) for each in ("set", "off", "tune", "agree", "further")])
    score = forms.FloatField(required=False)
    target = forms.FloatField(required=False)  # in percent

    def clean(self) -> None:
        needed = {"set": "score", "tune": "target"}.get(self.cleaned_data.get("action", ""))
        if needed and needed not in self.errors and self.cleaned_data[needed] is None:
            self.add_error(needed, "Enter a number.")


class ShareForm(forms.Form):
    share = forms.IntegerField(min_value=1, max_value=100)
