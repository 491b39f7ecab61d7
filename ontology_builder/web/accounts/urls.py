from django.contrib.auth.views import LogoutView
from django.urls import path

from ontology_builder.web.accounts import team, tokens
from ontology_builder.web.accounts.logins import LimitedLoginView

urlpatterns = [
    path("login/", LimitedLoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(next_page="login"), name="logout"),
    path("password/", team.OwnPasswordView.as_view(), name="password"),
    path("tokens/", tokens.tokens, name="tokens"),
    path("manage/team/", team.team, name="team"),
    path("manage/team/<int:person>/", team.change_person, name="change-person"),
]
