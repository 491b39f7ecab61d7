"""The search box, and the filter behind the table of triples and so behind bulk decisions."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from ontology_builder.services.listing import STATUSES, of_status
from ontology_builder.web.forms import relation_names
from relations.models import Document, DocumentCategory, Evidence, OutsideCandidate, Status, Term, Triple
from relations.proposers.patterns.syntax import MOST_CHARACTERS
from relations.values.vocabulary import BACKBONE, BODY, CATEGORY, INFOBOX, MANUALS, OUTSIDE_PREFIX, RELATIONS
from review.queue.filters import category_named

ANY = ("", "Any")
LONGEST_TEXT = 300
SOURCES = [ANY, *((lane, f"Leads: {lane}") for lane in RELATIONS), (BODY, "Bodies"), (MANUALS, "Documents")]
SOURCES += [(INFOBOX, "Infoboxes"), (CATEGORY, "Categories"), (BACKBONE, "Backbone")]
ORDERS = {
    "-score": "Highest score",
    "score": "Lowest score",
    "-pk": "Newest",
    "subject__label": "Subject, A to Z",
    "object__label": "Object, A to Z",
}
BY_SCORE = ("score", "-score")


def text_field(label: str) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=LONGEST_TEXT)


def term_field() -> forms.ModelChoiceField:
    return forms.ModelChoiceField(Term.objects.all(), required=False, widget=forms.HiddenInput)


def score_field(label: str) -> forms.FloatField:
    return forms.FloatField(label=label, required=False, min_value=0, max_value=1)


class SearchForm(forms.Form):
    q = forms.CharField(required=False, max_length=LONGEST_TEXT, widget=forms.SearchInput)

    def text(self) -> str:
        return " ".join(self.cleaned_data["q"].split()) if self.is_valid() else ""


class TripleFilter(forms.Form):
    q = text_field("Term contains")
    relation = forms.ChoiceField(choices=lambda: [ANY, *relation_names()], required=False)
    status = forms.ChoiceField(choices=[ANY, *((key, each[0]) for key, each in STATUSES.items())], required=False)
    lane = forms.CharField(label="Source", required=False, max_length=LONGEST_TEXT, widget=forms.Select)
    page_title = text_field("Page")
    category = text_field("Category")
    min_score = score_field("Score from")
    max_score = score_field("Score up to")
    order = forms.ChoiceField()
    pattern = forms.CharField(required=False, max_length=MOST_CHARACTERS, widget=forms.HiddenInput)
    term = term_field()
    subject = term_field()
    object = term_field()

    def __init__(self, data: Any, *, with_scores: bool) -> None:
        super().__init__(data, label_suffix="")
        self.fields["lane"].widget.choices = SOURCES + _added_relations() + _outside_systems()
        self.orders = {key: words for key, words in ORDERS.items() if with_scores or key not in BY_SCORE}
        self.fields["order"] = forms.ChoiceField(choices=self.orders, required=False)
        if not with_scores:
            del self.fields["min_score"], self.fields["max_score"]

    def triples(self, disguises: Mapping[int, Status] | None = None) -> QuerySet[Triple]:
        """Nothing, when the filter is invalid: a mistyped bound must not widen a bulk decision."""
        if not self.is_valid():
            return Triple.objects.none()
        given = self._given()
        order = given.pop("order", next(iter(self.orders)))
        listed = of_status(given.pop("status", ""), disguises)
        return listed.filter(*(_condition(name, value) for name, value in given.items())).order_by(order, "pk")

    def in_words(self) -> list[str]:
        chosen = self._given()
        chosen.pop("order", None)
        if "status" in chosen:
            chosen["status"] = STATUSES[chosen["status"]][0]
        return [f"{str(self[name].label).lower()} “{value}”" for name, value in chosen.items()]

    def _given(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in ("", None)}


def _added_relations() -> list[tuple[str, str]]:
    return [(name, f"Added: {name}") for name, _ in relation_names() if name not in RELATIONS]


def _outside_systems() -> list[tuple[str, str]]:
    names = OutsideCandidate.objects.order_by("system").values_list("system", flat=True).distinct()
    return [(OUTSIDE_PREFIX + name, f"System: {name}") for name in names]


def _condition(name: str, value: Any) -> Q:
    match name:
        case "q":
            terms = Term.objects.filter(label__icontains=value)
            return Q(subject__in=terms) | Q(object__in=terms)
        case "term":
            return Q(subject=value) | Q(object=value)
        case "page_title":
            return _stated_on(Document.objects.filter(title__iexact=value).values("pk"))
        case "category":
            return _stated_on(DocumentCategory.objects.filter(name=category_named(value)).values("document"))
        case "pattern":
            return Q(pk__in=Evidence.objects.filter(pattern=value).values("triple"))
        case "min_score":
            return Q(score__gte=value)
        case "max_score":
            return Q(score__lte=value)
    return Q(**{name: value})


def _stated_on(pages: QuerySet) -> Q:
    return Q(pk__in=Evidence.objects.filter(document__in=pages).values("triple"))
