from django.core.files.uploadedfile import SimpleUploadedFile

from ontology_builder.jobs.running import run_waiting_jobs
from relations.models import Job


def send_pages(client, *files, **fields):
    """Each file is a name and a text."""
    uploads = [SimpleUploadedFile(name, text.encode()) for name, text in files]
    return client.post("/manage/sources/upload/", {"uploads": uploads, **fields})


def send_ontology(client, name, text):
    return client.post("/manage/export/import/", {"file": SimpleUploadedFile(name, text.encode())})


def finished():
    """Runs the waiting jobs, and gives the last."""
    run_waiting_jobs()
    return Job.objects.latest("pk")


def subclasses(namespace, *pairs):
    """Turtle that states no IRI of its own."""
    return "".join(
        f"<{namespace}{child}> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <{namespace}{parent}> .\n"
        for child, parent in pairs
    )
