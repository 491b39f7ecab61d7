"""Every page needs a login, and every address under /manage/ an admin (see review.access)."""

from django.urls import include, path

urlpatterns = [
    path("", include("review.urls")),
]
