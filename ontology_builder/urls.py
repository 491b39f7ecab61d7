"""Every page needs a login, and every address under /manage/ an admin (see review.access)."""

from django.urls import include, path

from review import pattern_views

urlpatterns = [
    path("", include("ontology_builder.web.urls")),
    path("manage/export/", include("ontology_builder.publishing.urls")),
    path("manage/patterns/", pattern_views.patterns, name="patterns"),
    path("", include("review.tuning.urls")),
    path("", include("review.urls")),
    path("", include("review.browse.urls")),
    path("", include("review.curation.urls")),
]
