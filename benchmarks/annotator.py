"""A simulated annotator, who makes the review page's requests over HTTP with the same client as the peer's script."""

import json
import re
import urllib.request
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from uuid import uuid4

PASSWORD = "simulated annotator"


class Annotator:
    def __init__(self, server: str, name: str) -> None:
        self.server, self.cookies = server, CookieJar()
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        self.http = urllib.request.build_opener(*handlers)
        self._ask("/login/")
        page = self._ask("/login/?next=/review/", {"username": name, "password": PASSWORD})
        self.user = re.findall(r'data-user="(\d+)"', page)[0]
        self.state = json.loads(re.findall(r'id="state"[^>]*>(.*?)</script>', page)[0])
        self.hand = self.state["cards"]

    def _ask(self, path: str, form: dict | None = None) -> str:
        token = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), None)
        body = None if form is None else urlencode(form).encode()
        request = urllib.request.Request(self.server + path, body, {"X-CSRFToken": token or ""})
        with self.http.open(request, timeout=90) as response:
            return response.read().decode()

    def vote(self, verdict: str) -> str:
        """One request, which stores the vote and deals the next card. Returns the token that it acknowledged."""
        card, token = self.hand[0]["claims"].pop(0), uuid4().hex
        self.hand = [each for each in self.hand if each["claims"]]
        holding = ",".join(str(claim["id"]) for held in self.hand for claim in held["claims"])
        query = urlencode({"hand": self.state["hand"], "holding": holding, "want": self.state["size"] - len(self.hand)})
        action = {"user": self.user, "kind": verdict, "token": token, "ticket": card["ticket"], "seconds": 3}
        self.hand += json.loads(self._ask(f"/review/step/?{query}", action))["cards"]
        return token

    def set_threshold(self, lane: str, score: float) -> None:
        """For an admin. It ends when the page that follows has arrived."""
        self._ask("/manage/thresholds/change/", {"lane": lane, "side": "accept", "action": "set", "score": score})
