"""Requests to the shop: signing in, paging, and what a failure means."""

import logging
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import httpx2
from markupsafe import Markup
from pydantic import TypeAdapter, ValidationError

from handrail import BackEndError
from handrail_remote import Remote
from handrail_woocommerce.records import Complaint

T = TypeVar("T")
PAGE = 100
MOST_PAGES = 10
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Api:
    def __init__(self, url: str, key: str, secret: str) -> None:
        self.url, self._key, self._secret = url, key, secret
        self._remote = Remote("WooCommerce", f"{url}/wp-json/wc/v3/", _explain)
        self.drops_header = False

    async def get(self, shape: type[T], path: str, **query: Any) -> T:
        return self._read(shape, await self._send("GET", path, query))

    async def find(self, shape: type[T], path: str, **query: Any) -> T | None:
        response = await self._send("GET", path, query)
        missing = response.status_code in (400, 404) and "invalid" in _complaint(response).code
        return None if missing else self._read(shape, response)

    async def get_all(self, shape: type[list[T]], path: str, **query: Any) -> list[T]:
        found: list[T] = []
        for page in range(1, MOST_PAGES + 1):
            found += (more := await self.get(shape, path, **query, per_page=PAGE, page=page))
            if len(more) < PAGE:
                break
        return found

    async def change(self, shape: type[T], method: str, path: str, body: dict[str, Any]) -> T:
        return self._read(shape, await self._send(method, path, {}, body), changes=True)

    async def _send(
        self, method: str, path: str, query: dict[str, Any], body: dict[str, Any] | None = None
    ) -> httpx2.Response:
        options: dict[str, Any] = {"changes": body is not None, "json": body}
        if not self.drops_header:
            auth = (self._key, self._secret)
            response = await self._remote.send(method, path, params=query, auth=auth, **options)
            key_was_seen = _complaint(response).code == "woocommerce_rest_authentication_error"
            if response.status_code != 401 or key_was_seen:
                return response
        # Some hosts keep the Authorization header from PHP. This is WooCommerce's way round that.
        logging.getLogger("httpx2").addFilter(_hide_keys)
        query = query | {"consumer_key": self._key, "consumer_secret": self._secret}
        response = await self._remote.send(method, path, params=query, **options)
        self.drops_header = response.status_code != 401
        return response

    def _read(self, shape: type[T], response: httpx2.Response, *, changes: bool = False) -> T:
        if not response.is_success:
            raise self._remote.failure(response)
        try:
            # A theme's file that was saved with a byte order mark puts it before every answer.
            parsed: T = _adapter(shape).validate_json(response.text.lstrip("\ufeff"))
        except ValidationError:
            raise BackEndError(
                "WooCommerce's answer could not be read. A wrong `url`, plain permalinks, a "
                "firewall's page or a PHP warning can cause that.",
                unsure=changes,
            ) from None
        return parsed


def _complaint(response: httpx2.Response) -> Complaint:
    try:
        return Complaint.model_validate_json(response.content)
    except ValidationError:
        return Complaint()


def _explain(response: httpx2.Response) -> str:
    if moved := response.headers.get("location"):
        return f"It redirects to {re.split('/wp-json|[?]', moved)[0]}. Correct `url`."
    complaint = _complaint(response)
    if response.status_code == 404 and complaint.code in ("", "rest_no_route"):
        return "Check `url`, that WooCommerce is active, and that permalinks are not Plain."
    return Markup(complaint.message).striptags()


def _hide_keys(record: logging.LogRecord) -> bool:
    record.msg = re.sub(r"(consumer_(?:key|secret)=)[^&\s]+", r"\1...", record.getMessage())
    record.args = ()
    return True
