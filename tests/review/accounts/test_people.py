import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from relations.lib.errors import UserError
from review.accounts.people import add_user
from review.models import FailedLogin
from tests.conftest import client_of
from tests.support.desk import Desk, queued
from tests.support.factories import PASSWORD


def log_in(name, password, address="127.0.0.1"):
    return Client().post("/login/", {"username": name, "password": password}, REMOTE_ADDR=address).status_code


def test_guessing_is_stopped_for_a_while_without_locking_the_person_out(annotator):
    assert [log_in("ann", "guess", "192.0.2.1") for _ in range(6)] == [200] * 5 + [429]
    assert log_in("ann", PASSWORD, "192.0.2.1") == 429
    assert log_in("ann", PASSWORD) == 302
    FailedLogin.objects.update(created=timezone.now() - timedelta(minutes=16))
    assert log_in("ann", PASSWORD, "192.0.2.1") == 302


def test_guesses_spread_over_addresses_or_names_are_stopped_too(annotator):
    assert [log_in("ann", "guess", f"192.0.2.{n}") for n in range(31)][-2:] == [200, 429]
    assert [log_in(f"name{n}", "guess") for n in range(51)][-2:] == [200, 429]


def test_an_admin_adds_a_person_who_can_log_in(as_admin):
    page = as_admin.post("/manage/team/", {"name": "kim"}, follow=True).text
    assert log_in("kim", re.search('id="password">(.*?)<', page)[1]) == 302
    assert not User.objects.get(username="kim").is_staff
    assert "already a user" in as_admin.post("/manage/team/", {"name": "KIM"}).text


def test_a_disabled_person_is_logged_out_and_their_cards_return(annotator, bob, as_admin):
    queued(2)
    desk = Desk(annotator)
    as_admin.post(f"/manage/team/{annotator.pk}/", {"action": "disable"})
    assert (desk.client.get("/review/").status_code, log_in("ann", PASSWORD)) == (302, 200)
    assert Desk(bob).ids == desk.ids


@pytest.mark.parametrize("action", ["disable", "demote"])
def test_the_last_admin_stays(admin, as_admin, action):
    here = {"HTTP_REFERER": "http://testserver/manage/team/"}
    assert "only admin" in as_admin.post(f"/manage/team/{admin.pk}/", {"action": action}, follow=True, **here).text


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("kim", "", "too short"),
        ("kim", "password", "too common"),
        ("a b", PASSWORD, "user name"),
        ("", PASSWORD, "name"),
    ],
)
def test_a_weak_password_or_a_bad_name_is_refused(db, name, password, cause):
    with pytest.raises(UserError, match=cause):
        add_user(name, password)


def test_the_author_of_imported_votes_can_join(db):
    imported = add_user("kim", password=None)
    assert log_in("kim", imported.password) == 200
    assert add_user("kim", PASSWORD) == imported and log_in("kim", PASSWORD) == 302


def test_adduser_refuses_a_taken_name(command):
    assert "an admin" in command("adduser", "kim", "--admin", "--password-stdin", stdin=f"{PASSWORD}\n").stdout
    again = command("adduser", "kim")
    assert (again.returncode, again.stderr) == (1, "error: There is already a user named 'kim'.\n")


def test_enabling_a_person_does_not_bring_their_old_login_back(annotator, as_admin):
    stolen = client_of(annotator)
    for action in "disable", "enable":
        as_admin.post(f"/manage/team/{annotator.pk}/", {"action": action})
    assert stolen.get("/review/").url.startswith("/login/")
    assert log_in("ann", PASSWORD) == 302 and as_admin.get("/manage/team/").status_code == 200


def test_reloading_after_a_new_password_neither_replaces_nor_repeats_it(annotator, admin, browse_as):
    tab = browse_as(admin)
    tab.goto("/manage/team/")
    tab.get_by_role("button", name="New password").click()
    password = tab.inner_text("#password")
    assert tab.reload().status == 200 and password not in tab.content()
    assert log_in("ann", password) == 302


def test_a_name_is_known_in_any_case_and_only_its_password_learns_that_it_is_disabled(client, annotator):
    assert client.post("/login/", {"username": "ANN", "password": PASSWORD}).status_code == 302
    User.objects.update(is_active=False)
    assert "is disabled" in client.post("/login/", {"username": "ann", "password": PASSWORD}).text
    assert "is disabled" not in client.post("/login/", {"username": "ann", "password": "guess"}).text
