from django.urls import path

from ontology_builder.web import health, jobs, sources

urlpatterns = [
    path("health/", health.health, name="health"),
    path("manage/sources/", sources.sources, name="sources"),
    path("manage/sources/wiki/", sources.add_from_wiki, name="add-from-wiki"),
    path("manage/sources/upload/", sources.upload, name="upload"),
    path("manage/sources/refresh/", sources.refresh, name="refresh"),
    path("manage/sources/extract/", sources.extract, name="extract"),
    path("manage/jobs/", jobs.job_list, name="jobs"),
    path("manage/jobs/rows/", jobs.rows, name="job-rows"),
    path("manage/jobs/<int:pk>/", jobs.job, name="job"),
    path("manage/jobs/<int:pk>/cancel/", jobs.cancel, name="cancel-job"),
    path("manage/jobs/<int:pk>/retry/", jobs.retry, name="retry-job"),
]
