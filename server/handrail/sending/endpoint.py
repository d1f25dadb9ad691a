"""Posts to an address that may be a secret, and that must not lead into the server's network."""

import asyncio
import socket
import ssl
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx2

from handrail.service.alerts import DeliveryError
from handrail.service.hooks import SetupError

CONNECT_SECONDS = 5
WORTH_RETRYING = (408, 425, 429)
_NAT64 = ip_network("64:ff9b::/96")


def is_internal(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return True
        translated = IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return not ip.is_global or ip.is_multicast or ip.is_reserved


class Endpoint:
    def __init__(self, url: str, *, allow_internal: bool) -> None:
        try:
            self._url = httpx2.URL(url)
        except httpx2.InvalidURL:
            self._url = httpx2.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise SetupError("The URL should be a whole one that starts with https://.")
        if self._url.scheme == "http" and not allow_internal:
            raise SetupError("Use an https:// URL, or on your own network allow_internal = true.")
        if self._url.userinfo:
            raise SetupError("Take the name and password out of the URL: they are not sent.")
        self._allow_internal = allow_internal

    async def post(self, body: bytes, headers: Mapping[str, str] | None = None) -> None:
        """Raises `DeliveryError`, which never names the URL."""
        sent = {"content-type": "application/json", "user-agent": "Handrail", **(headers or {})}
        cause = "Could not connect to it."
        for address in await self._addresses():
            try:
                return _judge(await self._post_to(address, body, sent))
            except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
                if "certificate" in str(error).lower():
                    cause = "Its TLS certificate is not trusted."
            except httpx2.TransportError:
                raise DeliveryError("The connection broke before it answered.") from None
        raise DeliveryError(cause)

    async def _addresses(self) -> list[str]:
        try:
            found = await asyncio.get_running_loop().getaddrinfo(
                self._url.raw_host, None, type=socket.SOCK_STREAM
            )
        except OSError:
            raise DeliveryError("Its host name was not found.") from None
        addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
        if not self._allow_internal and any(map(is_internal, addresses)):
            cause = "It is an internal address. If that is meant, set allow_internal = true."
            raise DeliveryError(cause, permanent=True)
        return addresses

    async def _post_to(self, address: str, body: bytes, headers: dict[str, str]) -> httpx2.Response:
        # To the address that was checked: a second look-up might give another.
        request = httpx2.Request(
            "POST",
            self._url.copy_with(host=address),
            content=body,
            headers={"host": self._url.netloc.decode(), **headers},
            extensions={
                "sni_hostname": self._url.raw_host.decode(),
                "timeout": {"connect": CONNECT_SECONDS},
            },
        )
        # A client would log the URL. A bare transport doesn't, and follows no redirect.
        async with httpx2.AsyncHTTPTransport(verify=_tls()) as transport:
            response = await transport.handle_async_request(request)
            await response.aclose()
            return response


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _judge(response: httpx2.Response) -> None:
    if response.is_success:
        return
    status = response.status_code
    cause = f"It answered {status} {httpx2.codes.get_reason_phrase(status)}".strip() + "."
    if status >= 500 or status in WORTH_RETRYING:
        raise DeliveryError(cause, retry_after=_seconds(response.headers.get("retry-after", "")))
    advice = "Redirects are not followed: give the final URL." if status < 400 else "Check the URL."
    raise DeliveryError(f"{cause} {advice}", permanent=True)


def _seconds(retry_after: str) -> float:
    if retry_after.isdecimal():
        return float(retry_after)
    with suppress(ValueError, TypeError, OverflowError):
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    return 0
