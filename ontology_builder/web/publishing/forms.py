from django import forms

from relations.rdf.write.contents import Options, Style

RDF_FORMATS = [("owl", "RDF/XML (.owl)"), ("ttl", "Turtle (.ttl)"), ("nt", "N-Triples (.nt)")]
RDF_FORMATS += [("jsonld", "JSON-LD (.jsonld)"), ("rdf", "RDF/XML (.rdf)")]
TABLE_FORMATS = [("csv", "Table (.csv)"), ("jsonl", "Table (.jsonl)")]
GRAPH_FORMATS = [("graphml", "GraphML (.graphml)"), ("zip", "Neo4j import files (.zip)")]


class DownloadForm(forms.Form):
    format = forms.ChoiceField(choices=[*RDF_FORMATS, *TABLE_FORMATS, *GRAPH_FORMATS])
    style = forms.ChoiceField(
        choices=[(Style.OWL, "OWL 2 EL"), (Style.PLAIN, "Plain triples"), (Style.SKOS, "SKOS")], required=False
    )
    triples = forms.ChoiceField(
        choices=[("", "All accepted"), ("people", "Accepted by people"), ("all", "Every status (tables)")],
        required=False,
    )
    under = forms.CharField(label="Only under the class", max_length=500, required=False)
    no_provenance = forms.BooleanField(required=False)
    link_imports = forms.BooleanField(required=False)
    whole = forms.BooleanField(required=False)

    def options(self) -> Options:
        asked = self.cleaned_data
        style, triples = Style(asked["style"] or Style.OWL), asked["triples"]
        under = (asked["under"],) if asked["under"] else ()
        which = triples == "people", triples == "all"
        return Options(style, not asked["no_provenance"], *which, under, asked["link_imports"], asked["whole"])


class MetadataForm(forms.Form):
    base_iri = forms.CharField(
        label="Base IRI", max_length=500, help_text="Every term's IRI starts with it. Settle it before you release."
    )
    title = forms.CharField(max_length=500)
    description = forms.CharField(max_length=5000, required=False, widget=forms.Textarea({"rows": 3}))
    license = forms.CharField(
        label="Licence",
        max_length=500,
        required=False,
        help_text="Left empty, the description and the licence follow the sources. Wikipedia’s text is CC BY-SA.",
    )
    creator = forms.CharField(max_length=500, required=False)


class ReleaseForm(forms.Form):
    name = forms.CharField(max_length=64, widget=forms.TextInput({"placeholder": "1.0"}))
    people_only = forms.BooleanField(required=False)


class ImportForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".owl,.rdf,.xml,.ttl,.nt,.jsonld,.json,.gz,.bz2"}))
    iri = forms.CharField(
        label="Its IRI", max_length=500, required=False, help_text="Only if the file does not state one."
    )
