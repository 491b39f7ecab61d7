from django.urls import path

from ontology_builder.web.tuning import views

urlpatterns = [
    path("manage/thresholds/stop-rejecting/", views.stop_rejecting, name="stop_rejecting"),
    path("manage/thresholds/resume-rejecting/", views.resume_rejecting, name="resume_rejecting"),
    path("manage/", views.dashboard, name="dashboard"),
    path("manage/thresholds/", views.threshold_page, name="thresholds"),
    path("manage/thresholds/change/", views.change_threshold, name="change_threshold"),
    path("manage/thresholds/revert/<int:pk>/", views.revert_threshold, name="revert_threshold"),
    path("manage/thresholds/share/", views.set_share, name="audit_share"),
    path("manage/models/", views.models, name="models"),
    path("manage/models/reread/", views.reread, name="reread"),
    path("manage/models/train/", views.train, name="train"),
    path("manage/models/<int:pk>/use/", views.use_model, name="use_model"),
]
