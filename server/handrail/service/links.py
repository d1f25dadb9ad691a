"""Which addresses a card may open, or load a picture from."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator

ARTICLE_PAGES = "/help-articles/"
_NAME = r"[a-z0-9-]+(?:\.[a-z0-9-]+)*"
# Narrower than any URL parser, so that no browser can find another host in it than we do.
_ADDRESS = re.compile(
    rf"https?://({_NAME})(?::[0-9]{{1,5}})?(?:[/?#][^\x00-\x20\\]*)?", re.IGNORECASE | re.ASCII
)


def _host(typed: str) -> str:
    host = re.sub(r"^https?://|/$", "", typed.strip().lower()).encode("idna").decode()
    if not re.fullmatch(rf"(\*\.)?{_NAME}", host):
        raise ValueError("Use a host alone, such as shop.example or *.shop.example")
    return host


Host = Annotated[str, AfterValidator(_host)]


def within(address: str, hosts: Sequence[str]) -> bool:
    """Whether it is an http(s) address on one of the hosts. `*.` stands for any subdomain."""
    if not (match := _ADDRESS.fullmatch(address)):
        return False
    name = match[1].lower()
    return any(name.endswith(host[1:]) if host[0] == "*" else name == host for host in hosts)


def article_page(address: str) -> str:
    """Its path if it is that of an article's page. Linked without a host, it stays on the desk."""
    desk = r"https?://[^/]+(?:/[\w.~-]+)*?"
    match = re.fullmatch(rf"(?:{desk})?({ARTICLE_PAGES}[^\x00-\x20\\]+)", address)
    return match[1] if match else ""


def in_full(text: str, desk: str) -> str:
    """With the desk's address before each path to an article's page, to be read elsewhere."""
    return re.sub(rf"(?<!\S)(?={ARTICLE_PAGES})", lambda _: desk.rstrip("/"), text)


def image_policy(hosts: Sequence[str]) -> str:
    """The content security directive that lets a page show cards' pictures."""
    sources = [f"{scheme}://{host}:*" for host in hosts for scheme in ("https", "http")]
    return " ".join(["img-src 'self'", *sources])
