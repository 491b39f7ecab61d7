from django.urls import path

from ontology_builder.web.browse import asking, views

urlpatterns = [
    path("ask/", asking.ask, name="ask"),
    path("ask/save/", asking.save, name="save-question"),
    path("ask/<int:pk>/delete/", asking.delete, name="delete-question"),
    path("terms/", views.terms, name="terms"),
    path("terms/roots/", views.branch, name="roots"),
    path("terms/<int:pk>/", views.term, name="term"),
    path("terms/<int:pk>/children/", views.branch, name="children"),
    path("triples/", views.triples, name="triples"),
    path("triples/<int:pk>/", views.triple, name="triple"),
]
