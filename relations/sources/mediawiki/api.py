"""A client of the MediaWiki Action API that keeps Wikimedia's rules. It sends one request at a time."""

import contextlib
import json
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime
from importlib import metadata
from typing import Any
from urllib.parse import quote, urlsplit

import requests

from relations.lib.errors import UserError
from relations.lib.files import MEGABYTE
from relations.sources.mediawiki.addresses import host_of
from relations.sources.options import Note

Json = dict[str, Any]

MAXLAG = 5  # seconds
TIMEOUT = 30.0
ATTEMPTS = 6
FIRST_WAIT = 1.0  # doubles with each attempt
LONGEST_WAIT = 600
LARGEST_REPLY = 64 * MEGABYTE
PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error")


class _TryAgain(Exception):
    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.seconds = _seconds(retry_after)


def _seconds(retry_after: str) -> float:
    """The header holds a number, perhaps with a fraction, or a date."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(retry_after))
    with contextlib.suppress(ValueError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0.0


def _user_agent(contact: str) -> str:
    version = "dev"
    with contextlib.suppress(metadata.PackageNotFoundError):
        version = metadata.version("ontology-builder")
    contact = quote(" ".join(contact.split()), safe=" @:/+;,=?&#~<>")
    return f"OntologyBuilder/{version} ({contact or 'no contact given'}) {requests.utils.default_user_agent()}"


class Api:
    def __init__(self, address: str, contact: str, report: Note) -> None:
        self.address, self.report = address, report
        self.host = host_of(address)
        self.shown = self.host + urlsplit(address).path  # without any password
        self.session = requests.Session()
        self.session.headers["User-Agent"] = _user_agent(contact)
        self.has_answered = False

    def batches(self, **parameters: object) -> Iterator[list[Json]]:
        """The `query` part of each reply, grouped until the wiki says that their pages are complete."""
        continuation: Json = {}
        batch: list[Json] = []
        while True:
            reply = self._request({**parameters, **continuation})
            batch.append(reply.get("query", {}))
            if reply.get("batchcomplete") or "continue" not in reply:
                yield batch
                batch = []
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise UserError(f"{self.host} keeps sending the same part of its answer.")
            continuation = reply["continue"]

    def _request(self, parameters: Json) -> Json:
        parameters = {"action": "query", "format": "json", "formatversion": 2, "maxlag": MAXLAG, **parameters}
        attempt = 1
        while True:
            try:
                return self._attempt(parameters)
            except _TryAgain as failure:
                wait = max(failure.seconds, FIRST_WAIT * 2 ** (attempt - 1))
                if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                    raise UserError(f"{self.host} {failure}. Try again later.") from None
                self.report(f"{self.host} {failure}; trying again in {wait:.0f} s.")
                time.sleep(wait)
                attempt += 1

    def _attempt(self, parameters: Json) -> Json:
        # Servers refuse a long address, which 50 titles can make.
        is_long = len(quote(str(parameters.get("titles", "")))) > 4000
        request: Json = {"method": "POST", "data": parameters} if is_long else {"method": "GET", "params": parameters}
        try:
            # A redirect could lead to an address that the operator never chose.
            with self.session.request(
                url=self.address, timeout=TIMEOUT, stream=True, allow_redirects=False, **request
            ) as response:
                self.has_answered = True
                self._check_status(response)
                return self._checked_reply(response)
        except requests.RequestException as error:
            raise self._failure(error) from None

    def _failure(self, error: requests.RequestException) -> Exception:
        if isinstance(error, requests.exceptions.SSLError) and not self.has_answered:
            return UserError(f"Cannot make a secure connection to {self.host}: its certificate or TLS is not accepted.")
        # urllib3 gives a reason only when it could not connect; a cut connection has none.
        never_connected = isinstance(error, ValueError) or hasattr(next(iter(error.args), None), "reason")
        if never_connected and not self.has_answered:
            return UserError(f"Cannot reach {self.host}. Check the network connection and the address.")
        return _TryAgain("did not answer in time" if "timed out" in str(error) else "cut the connection")

    def _check_status(self, response: requests.Response) -> None:
        status = response.status_code
        if status == 429 or status >= 500:
            cause = "asks for fewer requests" if status == 429 else "has a fault"
            raise _TryAgain(f"{cause} (HTTP {status})", response.headers.get("Retry-After", ""))
        if response.is_redirect:
            target = response.headers["Location"].partition("?")[0][:200]
            raise UserError(f"{self.shown} redirects to {target}. If that is the wiki's API, give it as the address.")
        if status in (401, 403):
            raise UserError(f"{self.host} refused access (HTTP {status}). Check the contact address that you gave.")
        if status != 200:
            raise UserError(f"{self.shown} answered HTTP {status}. Give the address of the wiki's api.php.")

    def _checked_reply(self, response: requests.Response) -> Json:
        if "json" not in response.headers.get("Content-Type", ""):
            raise UserError(f"{self.shown} is not a MediaWiki API. Give the address of the wiki's api.php.")
        body = bytearray()
        for chunk in response.iter_content(MEGABYTE):
            body += chunk
            if len(body) > LARGEST_REPLY:
                raise UserError(f"{self.host} sent a reply over the limit of {LARGEST_REPLY // MEGABYTE} MB.")
        try:
            reply = json.loads(body)
        except (ValueError, RecursionError):
            raise _TryAgain("sent a broken reply") from None
        is_api = isinstance(reply, dict) and not reply.keys().isdisjoint(("query", "batchcomplete", "error"))
        if not is_api or not isinstance(error := reply.get("error", {}), dict):
            raise UserError(f"{self.shown} is not a MediaWiki API. Give the address of the wiki's api.php.")
        if str(error.get("code")).startswith(PASSING_ERRORS):
            raise _TryAgain(f"is busy ({error['code']})", response.headers.get("Retry-After", ""))
        if error:
            raise UserError(f"{self.host} refused the request: {' '.join(str(error.get('info')).split())[:300]}")
        return reply
