"""How the bundled back ends speak HTTP. It is no plugin, and no part of the public API."""

import asyncio
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

import httpx2
from pydantic import AfterValidator, AnyHttpUrl

from handrail import BackEndError

SECONDS = 10
TRIES = 3
PAUSE = 0.25
LONGEST_PAUSE = 4
_NEVER_SENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)


def _secure(typed: str) -> str:
    url = AnyHttpUrl(typed if "://" in typed else f"https://{typed.strip()}")
    if url.scheme == "http" and url.host not in ("localhost", "127.0.0.1", "[::1]"):
        raise ValueError("Use https://, since keys and orders would travel unencrypted")
    if url.username or url.query or url.fragment:
        raise ValueError("Give the address alone, with no name, password or query")
    return str(url).rstrip("/")


SecureUrl = Annotated[str, AfterValidator(_secure)]


@dataclass(frozen=True)
class Remote:
    name: str
    url: str
    complaint: Callable[[httpx2.Response], str] = lambda response: ""
    """Finds the service's own words in a failure."""

    async def send(
        self, method: str, path: str, *, changes: bool, **options: Any
    ) -> httpx2.Response:
        """Gives any answer under 500 but a 429, and otherwise raises `BackEndError`.

        A change is sent again only if it cannot have been carried out. `options` are httpx2's.
        """
        for tries_left in reversed(range(TRIES)):
            pause = PAUSE
            try:
                async with httpx2.AsyncClient(verify=_tls(), timeout=SECONDS) as client:
                    response = await client.request(method, self.url + path, **options)
            except _NEVER_SENT as error:
                untrusted = "certificate" in str(error).lower()
                what = (
                    "has a certificate that is not trusted" if untrusted else "could not be reached"
                )
                failure = BackEndError(f"{self.name} {what}.")
            except httpx2.RequestError:
                failure = BackEndError(
                    f"{self.name} was asked, and did not answer.", unsure=changes
                )
            else:
                limited = response.status_code == 429
                if not (limited or response.is_server_error):
                    return response
                failure = self.failure(response, unsure=changes and not limited)
                pause = _asked_pause(response)
            if failure.unsure or not tries_left or pause > LONGEST_PAUSE:
                break
            await asyncio.sleep(pause)
        raise failure

    def failure(self, response: httpx2.Response, *, unsure: bool = False) -> BackEndError:
        status = f"{response.status_code} {response.reason_phrase}".strip()
        said = f"{self.name} answered {status}. {self.complaint(response)[:300]}"
        return BackEndError(said.strip(), unsure=unsure)


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _asked_pause(response: httpx2.Response) -> float:
    try:
        return max(0, float(response.headers.get("retry-after", PAUSE)))
    except ValueError:
        return PAUSE
