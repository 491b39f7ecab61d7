"""Asks a language model about the queue, and sends back its opinions.

    ONTOLOGY_URL=http://127.0.0.1:8000 ONTOLOGY_TOKEN=... MODEL_URL=http://127.0.0.1:11434/v1 MODEL=... \\
        python second_opinion.py

The token is an admin's. The model's server must speak the chat completions protocol; give any key in MODEL_KEY.
"""

import os

import requests

API, MODEL = os.environ["ONTOLOGY_URL"].rstrip("/") + "/api", os.environ["MODEL"]


def call(method: str, url: str, key: str, **options):
    response = requests.request(method, url, headers={"Authorization": f"Bearer {key}"}, timeout=120, **options)
    if not response.ok:
        raise SystemExit(f"{url}: {response.text}")
    return response.json()


def api(method: str, path: str, **options):
    return call(method, API + path, os.environ["ONTOLOGY_TOKEN"], **options)


def says_no(triple: dict, guideline: str) -> bool:
    sentences = "\n".join(f"{each['page']}: {each['sentence']}" for each in triple["evidence"])
    prompt = f"{guideline}\n\n{sentences}\n\nClaim: {triple['text']}\nIs the claim right? Answer yes or no."
    chat = {"model": MODEL, "messages": [{"role": "user", "content": prompt}], "temperature": 0}
    answer = call("POST", os.environ["MODEL_URL"] + "/chat/completions", os.environ.get("MODEL_KEY", "none"), json=chat)
    return answer["choices"][0]["message"]["content"].strip().lower().startswith("no")


guidelines = {each["name"]: each["guideline"] for each in api("GET", "/relations")}
after = 0
while after is not None:
    page = api("GET", "/triples", params={"status": "queued", "after": after})
    opinions = [
        {"triple": each["id"], "verdict": "reject" if says_no(each, guidelines[each["relation"]]) else "accept"}
        for each in page["items"]
        if each["evidence"]
    ]
    if opinions:
        job = api("POST", "/opinions", json={"system": MODEL, "opinions": opinions})
        print(f"Sent {len(opinions)} opinions, which job {job['id']} applies.")
    after = page["next"]
