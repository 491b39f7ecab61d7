"""Every page needs a login, and every address under /manage/ an admin. The API checks its own callers."""

from django.urls import include, path

from ontology_builder.web.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("api/", include("ontology_builder.web.api.urls")),
    path("manage/export/", include("ontology_builder.web.publishing.urls")),
    *(
        path("", include(f"ontology_builder.web.{area}.urls"))
        for area in ("accounts", "browse", "curation", "queue", "sources", "tuning")
    ),
]
