"""Requests to the Admin API: tokens, throttling, and the failures that come as HTTP 200."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

import httpx2

from handrail import BackEndError
from handrail_remote import Remote

VERSION = "2026-10"
TRIES = 4
LONGEST_WAIT = 5
Json = dict[str, Any]
_REFUSALS = ("THROTTLED", "ACCESS_DENIED", "MAX_COST_EXCEEDED", "SHOP_INACTIVE")
_ADVICE = {
    402: "The shop is frozen until its Shopify bill is paid.",
    404: "Check the setting shop, which is under Settings > Domains in Shopify's admin.",
    423: "The shop is locked. Ask Shopify's support.",
}


class ScopeError(BackEndError):
    """The app lacks a scope that the operation needs."""


@dataclass(frozen=True)
class App:
    client_id: str
    secret: str = field(repr=False)


class Admin:
    def __init__(self, url: str, credentials: App | str) -> None:
        self._remote = Remote("Shopify", url, _complaint)
        self._app = credentials if isinstance(credentials, App) else None
        self._token = credentials if isinstance(credentials, str) else ""

    async def ask(self, operation: str, **variables: object) -> Json:
        """The `data` of a query or a mutation. The caller reads a mutation's user errors."""
        changes = operation.lstrip().startswith("mutation")
        for tries_left in reversed(range(TRIES)):
            response = await self._post({"query": operation, "variables": variables}, changes)
            reply = _json(response)
            if not (errors := reply.get("errors")):
                break
            wait = _wait(reply)
            if wait is None or wait > LONGEST_WAIT or not tries_left:
                unsure = changes and not all(map(_is_refusal, errors))
                denied = all(_code(error) == "ACCESS_DENIED" for error in errors)
                failure = ScopeError if denied and not unsure else BackEndError
                raise failure(f"Shopify said: {messages(errors)}", unsure=unsure)
            await asyncio.sleep(wait)
        if not isinstance(data := reply.get("data"), dict):
            raise BackEndError("Shopify's answer could not be read.", unsure=changes)
        return data

    async def every(
        self, query: str, *path: str, after: str | None = None, **variables: object
    ) -> list[Json]:
        """The nodes of the connection at `path`, from each page that follows `after`."""
        nodes: list[Json] = []
        while True:
            page = await self.ask(query, after=after, **variables)
            for field_name in path:
                if (page := page[field_name]) is None:
                    raise BackEndError(f"Shopify no longer shows the {field_name}.")
            nodes += page["nodes"]
            if not page["pageInfo"]["hasNextPage"]:
                return nodes
            after = page["pageInfo"]["endCursor"]

    async def _post(self, body: Json, changes: bool) -> httpx2.Response:
        async def send(token: str) -> httpx2.Response:
            path, headers = f"/admin/api/{VERSION}/graphql.json", {"X-Shopify-Access-Token": token}
            return await self._remote.send(
                "POST", path, changes=changes, json=body, headers=headers
            )

        response = await send(self._token or await self._renew())
        if response.status_code == 401 and self._app:
            response = await send(await self._renew())
        if response.status_code == 401:
            raise BackEndError(
                "Shopify refused the access token. Check that the app is installed on this shop, "
                "and copy its token or secret again."
            )
        if not response.is_success:
            raise self._remote.failure(response)
        return response

    async def _renew(self) -> str:
        assert self._app, "a fixed token is never empty"
        form = {
            "grant_type": "client_credentials",
            "client_id": self._app.client_id,
            "client_secret": self._app.secret,
        }
        response = await self._remote.send(
            "POST", "/admin/oauth/access_token", changes=False, data=form
        )
        if token := _json(response).get("access_token"):
            self._token = str(token)
            return self._token
        failure = self._remote.failure(response)
        if response.status_code in _ADVICE:
            raise failure
        raise BackEndError(
            f"{str(failure).rstrip('.')}. Check client_id and the client secret, and that the "
            "app is installed on this shop and was made in the organisation that owns it."
        )


def quoted(text: str) -> str:
    """As a phrase in Shopify's search language."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'


def messages(errors: list[Json]) -> str:
    said = dict.fromkeys(f"{error['message'].rstrip('.')}." for error in errors)
    return " ".join(said)[:500]


def _json(response: httpx2.Response) -> Json:
    try:
        reply = response.json()
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


def _complaint(response: httpx2.Response) -> str:
    reply = _json(response)
    said = reply.get("errors") or reply.get("error_description") or reply.get("error") or ""
    return _ADVICE.get(response.status_code, str(said))


def _code(error: Json) -> object:
    return error.get("extensions", {}).get("code")


def _is_refusal(error: Json) -> bool:
    """An error on a field inside a mutation's result comes after the mutation has run."""
    return _code(error) in _REFUSALS and len(error.get("path", ())) <= 1


def _wait(reply: Json) -> float | None:
    """The seconds until the shop has the points for a throttled request. None for other errors."""
    if any(_code(error) != "THROTTLED" for error in reply["errors"]):
        return None
    if not (cost := reply.get("extensions", {}).get("cost")):
        return 1
    bucket = cost["throttleStatus"]
    short = cost["requestedQueryCost"] - bucket["currentlyAvailable"]
    return float(max(short, 0) / bucket["restoreRate"])
