"""What only admins may do."""

from typing import Literal

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from ninja import Query, Router, Schema, Status

from ontology_builder.services.building import add_candidates, add_opinions
from ontology_builder.services.jobs import start_upload
from ontology_builder.web.api import schemas
from ontology_builder.web.api.access import ADMINS, ApiRequest
from ontology_builder.web.downloads import attachment
from relations.lib.errors import UserError
from relations.lib.tables import LIST_JOINER
from relations.models import Job
from relations.rdf.releases import release_named, write_release
from relations.rdf.write.contents import Options, Style
from relations.rdf.write.files import DEFAULTS, export
from relations.sources.document_files import document_from_row
from relations.sources.limits import UnreadableDocument

router = Router(auth=ADMINS, tags=["Managing"])
STARTED = {202: schemas.Job}


class Export(Schema):
    format: Literal["ttl", "owl", "rdf", "nt", "jsonld", "csv", "jsonl", "graphml", "zip"] = "ttl"
    style: Style = Style.OWL
    provenance: bool = True
    people_only: bool = False
    under: list[schemas.Name] = []
    whole: bool = False
    release: schemas.Name | None = None


@router.post("/documents", response=STARTED)
def add_documents(request: ApiRequest, body: schemas.Documents) -> Status[Job]:
    """One with the address of a stored document, or with its title and no address, replaces it."""
    for number, document in enumerate(body.documents):
        try:
            row = document.model_dump() | {"categories": LIST_JOINER.join(document.categories), "revid": ""}
            if not document_from_row(row).text:
                raise UnreadableDocument("it has no text")
        except UnreadableDocument as cause:
            raise UserError(f"documents.{number}: {cause}.") from None
    lines = "".join(f"{document.model_dump_json()}\n" for document in body.documents)
    return Status(202, start_upload(request.auth, [SimpleUploadedFile("documents.jsonl", lines.encode())], ""))


@router.get("/jobs/{int:id}", response=schemas.Job)
def get_job(request: ApiRequest, id: int) -> Job:
    """Ask again until its state is `done`, `failed` or `cancelled`."""
    return get_object_or_404(Job, pk=id)


@router.post("/candidates", response=STARTED)
def send_candidates(request: ApiRequest, body: schemas.Candidates) -> Status[Job]:
    """Another extractor’s claims, which are scored and audited under its name."""
    cells = ({name: "" if value is None else str(value) for name, value in each} for each in body.candidates)
    add_candidates(((f"candidates.{at}", row | {"verdict": ""}) for at, row in enumerate(cells)), body.system)
    return Status(202, Job.start("extract", f"Score the candidates of {body.system}", request.auth))


@router.post("/opinions", response=STARTED)
def send_opinions(request: ApiRequest, body: schemas.Opinions) -> Status[Job]:
    """A machine’s. `reject` lowers a triple’s score and keeps it for people; `accept` takes that back."""
    add_opinions([(each.triple, each.verdict) for each in body.opinions], body.system)
    return Status(202, Job.start("extract", f"Weigh the opinions of {body.system}", request.auth))


@router.get("/export")
def download(request: ApiRequest, asked: Query[Export]) -> FileResponse:
    """The file that the `export` command would write. `zip` holds Neo4j’s import files."""
    suffix = f".{asked.format}"
    options = Options(asked.style, asked.provenance, asked.people_only, under=tuple(asked.under), whole=asked.whole)
    if asked.release is None:
        return attachment(request.auth, "", suffix, lambda file: export(file, suffix, options))
    if options != DEFAULTS:
        raise UserError("A release is frozen, so it takes no option but the format.")
    release = release_named(asked.release)
    return attachment(request.auth, f"-{release}", suffix, lambda file: write_release(release, file, suffix))
