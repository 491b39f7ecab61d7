from django.urls import path

from ontology_builder.web.browse import views

urlpatterns = [
    path("terms/", views.terms, name="terms"),
    path("terms/roots/", views.branch, name="roots"),
    path("terms/<int:pk>/", views.term, name="term"),
    path("terms/<int:pk>/children/", views.branch, name="children"),
    path("triples/", views.triples, name="triples"),
    path("triples/<int:pk>/", views.triple, name="triple"),
]
