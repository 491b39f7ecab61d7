from django.urls import path

from ontology_builder.web.sources import jobs, patterns, relations, views

urlpatterns = [
    path("manage/patterns/", patterns.patterns, name="patterns"),
    path("manage/relations/", relations.relations, name="relations"),
    path("manage/relations/<int:pk>/", relations.edit, name="edit-relation"),
    path("manage/relations/<int:pk>/off/", relations.switch_off, name="switch-off-relation"),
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
