from pathlib import Path

from ontology_builder.pipeline import uploads
from ontology_builder.pipeline.progress import Progress
from ontology_builder.services.settling import settle
from relations.models import ImportedOntology, Job
from relations.rdf.read import storing


def import_ontology(job: Job, progress: Progress) -> str:
    progress.show("Importing")
    with uploads.unpacked(job, [job.arguments["name"]]) as (path,):
        message = storing.import_ontology(Path(path), job.arguments["iri"])
    settle()
    job.upload_parts.all().delete()
    return message


def remove_import(job: Job, progress: Progress) -> str:
    progress.show("Removing")
    name = job.arguments["name"]
    message = storing.remove_import(name) if ImportedOntology.objects.filter(name=name).exists() else "Removed."
    settle()
    return message
