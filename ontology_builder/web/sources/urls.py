from django.urls import path

from ontology_builder.web.sources import jobs, patterns, views

urlpatterns = [
    path("manage/patterns/", patterns.patterns, name="patterns"),
    path("manage/sources/", views.sources, name="sources"),
    path("manage/sources/wiki/", views.add_from_wiki, name="add-from-wiki"),
    path("manage/sources/upload/", views.upload, name="upload"),
    path("manage/sources/refresh/", views.refresh, name="refresh"),
    path("manage/sources/extract/", views.extract, name="extract"),
    path("manage/jobs/", jobs.job_list, name="jobs"),
    path("manage/jobs/rows/", jobs.rows, name="job-rows"),
    path("manage/jobs/<int:pk>/", jobs.job, name="job"),
    path("manage/jobs/<int:pk>/cancel/", jobs.cancel, name="cancel-job"),
    path("manage/jobs/<int:pk>/retry/", jobs.retry, name="retry-job"),
]
