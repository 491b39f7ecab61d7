"""The review page's side of the conversation, without a browser."""

import json
import re
from urllib.parse import urlencode
from uuid import uuid4

from tests.conftest import client_of
from tests.support.factories import make_triple


def queued(count, relation="isa"):
    """Triples below every threshold, likeliest first."""
    return [make_triple(f"{relation} tool {n}", relation, f"kind {n}", score=0.45 - n / 1000) for n in range(count)]


def status(triple):
    triple.refresh_from_db()
    return triple.status


class Desk:
    def __init__(self, user, **filter):
        self.user, self.client = user, client_of(user)
        self.page = self.client.get("/review/", filter).text
        self.state = json.loads(re.search(r'id="state"[^>]*>(.*?)</script>', self.page)[1])
        self.hand = list(self.state["cards"])
        self.done = []

    @property
    def ids(self):
        return [claim["id"] for card in self.hand for claim in card["claims"]]

    def send(self, **action):
        holding = ",".join(map(str, self.ids))
        query = urlencode({"hand": self.state["hand"], "holding": holding, "want": max(0, 5 - len(self.hand))})
        response = self.client.post(f"/review/step/?{query}&{self.state['query']}", {"user": self.user.pk, **action})
        if response.status_code == 200:
            self.hand += response.json()["cards"]
        return response

    def act(self, kind, **details):
        card = self.hand[0] if kind == "add" else self.hand.pop(0)
        self.done.append((card, {"kind": kind, "token": uuid4(), "ticket": card["ticket"], **details}))
        return self.send(**self.done[-1][1])

    def judge(self, verdicts):
        """Every claim on the first card, by `verdicts(triple id)`."""
        for claim in self.hand.pop(0)["claims"]:
            assert self.send(kind=verdicts(claim["id"]), token=uuid4(), ticket=claim["ticket"]).status_code == 200

    def undo(self):
        card, action = self.done.pop()
        self.hand = [card] + [other for other in self.hand if other["id"] != card["id"]]
        return self.send(kind="undo", token=action["token"], ticket=card["ticket"])

    def finish(self, kind="accept"):
        self.send()
        while self.hand:
            self.judge(lambda _: kind)

    def progress(self):
        return self.client.get(f"/review/progress/?hand={self.state['hand']}&{self.state['query']}").json()
