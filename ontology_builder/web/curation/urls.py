from django.urls import path

from ontology_builder.web.curation import term_views, views

urlpatterns = [
    path("triples/<int:pk>/send-back/", views.send_back, name="send_back"),
    path("manage/triples/decide/", views.decide, name="decide"),
    path("manage/triples/<int:pk>/decide/", views.rule, name="rule"),
    path("manage/terms/<int:pk>/edit/", term_views.edit, name="edit_term"),
    path("manage/terms/scope/", term_views.set_scope, name="set_scope"),
    path("manage/terms/add/", term_views.add_fact, name="add_fact"),
    path("manage/terms/<int:pk>/synonym/", term_views.add_synonym, name="add_synonym"),
    path("manage/terms/<int:pk>/merge/", term_views.merge, name="merge_term"),
    path("manage/terms/<int:pk>/keep-apart/", term_views.keep_apart, name="keep_apart"),
    path("manage/terms/<int:pk>/split/", term_views.split, name="split_term"),
    path("manage/terms/<int:pk>/block/", term_views.block, name="block_term"),
    path("manage/checks/", views.problems, name="checks"),
    path("manage/checks/merges/", views.suggestions, name="suggestions"),
    path("manage/changes/", views.changes, name="changes"),
    path("manage/changes/excluded/", views.exclude, name="exclude"),
    path("manage/changes/<int:pk>/undo/", views.undo, name="undo"),
]
