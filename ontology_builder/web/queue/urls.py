from django.urls import path

from ontology_builder.web.queue import admin_views, verdicts, views
from ontology_builder.web.queue.agreement import agreement

urlpatterns = [
    path("", views.home, name="home"),
    path("review/", views.review, name="review"),
    path("review/step/", views.step),
    path("review/release/", views.release),
    path("review/progress/", views.current_progress),
    path("review/unskip/", views.unskip),
    path("review/names/", views.suggestions),
    path("history/", verdicts.history, name="history"),
    path("history/<int:vote>/", verdicts.change_verdict, name="change-verdict"),
    path("history/skipped/<int:skip>/", verdicts.judge_skipped, name="judge-skipped"),
    path("manage/agreement/", agreement, name="agreement"),
    path("manage/adjudication/", verdicts.adjudication, name="adjudication"),
    path("manage/adjudication/<int:triple>/", verdicts.rule, name="adjudicate"),
    path("manage/adjudication/undo/<int:vote>/", verdicts.reopen, name="undo-ruling"),
    path("manage/queue/", admin_views.queue, name="queue"),
    path("manage/queue/preferences/", admin_views.set_preferences, name="queue-preferences"),
    path("manage/queue/guideline/", admin_views.edit_guideline, name="edit-guideline"),
    path("manage/queue/round/", admin_views.start_round, name="start-round"),
    path("manage/queue/round/close/", admin_views.close_round, name="close-round"),
]
