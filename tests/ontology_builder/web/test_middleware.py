import re

from django.urls import get_resolver

from relations.models import Job
from tests.support.factories import PASSWORD


def addresses(patterns, start="/"):
    for each in patterns:
        address = start + re.sub("<int:\\w+>", "1", str(each.pattern))
        yield from addresses(each.url_patterns, address) if hasattr(each, "url_patterns") else [address]


def test_no_address_ends_on_a_bare_405(as_admin):
    for address in addresses(get_resolver().url_patterns):
        refused = as_admin.put(address)
        if address.startswith("/api/"):
            assert refused.status_code != 405 or "takes only" in refused.json()["error"]
            continue
        assert as_admin.get(address, follow=True).status_code != 405, address
        if refused.status_code == 405:
            assert "Back to the start" in refused.text and refused["Allow"]


def test_a_form_sent_after_the_login_expired_leads_back_to_its_page_and_says_so(client, admin):
    login = client.post("/manage/sources/wiki/", {"sources": "Git"}, follow=True, headers={"Accept": "text/html"})
    assert "nothing was changed" in login.text
    page = client.post(login.redirect_chain[-1][0], {"username": "ada", "password": PASSWORD}, follow=True)
    assert page.redirect_chain[-1][0] == "/manage/sources/" and not Job.objects.exists()
