from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from relations.lib.errors import UserError
from relations.sources.local import FILE_SUFFIXES
from relations.sources.mediawiki.addresses import wiki_source
from relations.sources.options import DEEPEST, DEFAULT_DEPTH, SourceOptions
from relations.sources.reading import check_source

MOST_TITLES = 200


def _whole_field(id: str) -> forms.BooleanField:
    help_text = "Not only their leads. That finds more facts, and takes longer to read and to review."
    box = forms.CheckboxInput({"id": id})
    return forms.BooleanField(label="Whole articles", label_suffix="", help_text=help_text, widget=box, required=False)


class WikiForm(forms.Form):
    sources = forms.CharField(
        label="Categories, titles or page addresses",
        help_text="One a line. Start a category with “Category:”.",
        widget=forms.Textarea({"rows": 3, "placeholder": "Category:Computer networking"}),
    )
    depth = forms.IntegerField(label="Subcategory levels", min_value=0, max_value=DEEPEST, initial=DEFAULT_DEPTH)
    max_pages = forms.IntegerField(label="Most pages from each", min_value=1, max_value=1_000_000, initial=2000)
    whole = _whole_field("id_whole")
    contact = forms.CharField(
        label="Your email address",
        help_text="Or a web address or User:NAME. Wikipedia requires one of whoever reads pages by program.",
        max_length=200,
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        if SourceOptions().contact:
            del self.fields["contact"]

    def clean_sources(self) -> list[str]:
        lines = [line for line in self.cleaned_data["sources"].splitlines() if line.strip()]
        if len(lines) > MOST_TITLES:
            raise forms.ValidationError(f"Give at most {MOST_TITLES} at a time, not {len(lines):,}.")
        try:
            return list(dict.fromkeys(wiki_source(line, SourceOptions()) for line in lines))
        except UserError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_contact(self) -> str:
        contact = self.cleaned_data["contact"]
        try:
            for source in self.cleaned_data.get("sources", []):
                check_source(source, replace(SourceOptions(), contact=contact))
        except UserError as error:
            reason = str(error) if contact else "Wikipedia refuses requests that name nobody to contact."
            raise forms.ValidationError(reason) from None
        return contact


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    def clean(self, data: Sequence[UploadedFile], initial: Any = None) -> list[UploadedFile]:
        if not data:
            raise forms.ValidationError("Choose at least one file.")
        if sum(file.size or 0 for file in data) > settings.UPLOAD_LIMIT:
            raise forms.ValidationError(TOO_LARGE)
        for file in data:
            name = file.name or ""
            if not file.size:
                raise forms.ValidationError(f"{name} is empty.")
            if len(name.encode()) > 255:
                raise forms.ValidationError(f"The name {name} is too long. Shorten it.")
        return list(data)


TOO_LARGE = (
    f"An upload may have up to {settings.UPLOAD_LIMIT >> 20} MB and {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files. "
    "Read more with `ontology-builder build`."
)


class UploadForm(forms.Form):
    uploads = _FilesField(
        label="Files",
        label_suffix="",
        help_text="MediaWiki XML, wikitext, Markdown, reStructuredText, HTML, PDF, text, JSON Lines or CSV; "
        f"up to {settings.UPLOAD_LIMIT >> 20} MB in all.",
        widget=_FilesInput(
            {
                "accept": ",".join(FILE_SUFFIXES),
                "data-most-bytes": settings.UPLOAD_LIMIT,
                "data-most-files": settings.DATA_UPLOAD_MAX_NUMBER_FILES,
                "data-too-large": TOO_LARGE,
            }
        ),
    )
    url_prefix = forms.CharField(
        label="Start of their addresses",
        label_suffix="",
        help_text="Optional. A page with no address gets this one, followed by its title.",
        widget=forms.TextInput({"placeholder": "https://wiki.example.org/wiki/"}),
        max_length=500,
        required=False,
    )
    whole = _whole_field("id_whole_uploads")

    def clean_url_prefix(self) -> str:
        try:
            return SourceOptions(url_prefix=self.cleaned_data["url_prefix"]).url_prefix
        except UserError as error:
            raise forms.ValidationError(str(error)) from None
