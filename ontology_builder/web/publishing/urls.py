from django.urls import path

from ontology_builder.web.publishing import views

urlpatterns = [
    path("", views.overview, name="export"),
    path("download/", views.download, name="download"),
    path("metadata/", views.save_metadata, name="save_metadata"),
    path("preview/", views.preview, name="preview_release"),
    path("releases/", views.release_now, name="release_now"),
    path("releases/<int:pk>/", views.release, name="release"),
    path("releases/<int:pk>/download/", views.download_release, name="download_release"),
    path("import/", views.import_ontology, name="import_ontology"),
    path("import/<int:pk>/remove/", views.remove_import, name="remove_import"),
]
