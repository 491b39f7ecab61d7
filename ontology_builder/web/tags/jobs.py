from collections.abc import Iterable

from django import template

from ontology_builder.jobs.dispatch import why_jobs_wait
from ontology_builder.jobs.running import is_being_run
from relations.models import Job

register = template.Library()
register.filter(is_being_run)


@register.simple_tag
def why_stuck(jobs: Iterable[Job]) -> str:
    return why_jobs_wait() if any(job.is_open for job in jobs) else ""
