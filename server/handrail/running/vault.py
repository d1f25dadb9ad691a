"""Holds what a customer typed into a secret field, in memory only, for a tool to use."""

import secrets
import time
from collections import OrderedDict

SECONDS_KEPT = 600
MOST_KEPT = 10_000

_kept: OrderedDict[str, tuple[float, str]] = OrderedDict()


def seal(secret: str) -> str:
    """A reference that is safe to log."""
    reference = f"sealed:{secrets.token_hex(16)}"
    _kept[reference] = (time.monotonic() + SECONDS_KEPT, secret)
    _forget_the_old()
    return reference


def reveal(reference: str) -> str | None:
    """None after a restart, in another process, or once its time is up."""
    _forget_the_old()
    return _kept[reference][1] if reference in _kept else None


def _forget_the_old() -> None:
    while _kept and (len(_kept) > MOST_KEPT or next(iter(_kept.values()))[0] < time.monotonic()):
        _kept.popitem(last=False)
