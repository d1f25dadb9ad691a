"""Hashes and checks passwords, off the event loop."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from handrail.desk.refusals import Refused

SHORTEST, LONGEST = 10, 256

_hasher = PasswordHasher()
# Each hash takes 64 MB, so a burst of sign-ins waits here and leaves other threads free.
_hashing = ThreadPoolExecutor(2, thread_name_prefix="argon2")


async def hashed(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refused(f"A password needs {SHORTEST} to {LONGEST} characters.")
    return await asyncio.wrap_future(_hashing.submit(_hasher.hash, _normal(password)))


async def matches(password: str, stored: str | None) -> bool:
    """With nothing stored, as for an unknown email, it costs a hash all the same."""

    def verify() -> bool:
        decoy = _decoy_hash()
        try:
            return _hasher.verify(stored or decoy, _normal(password))
        except VerifyMismatchError:
            return False

    return await asyncio.wrap_future(_hashing.submit(verify))


def _normal(password: str) -> str:
    """Keyboards differ in how they compose the same accented letter."""
    return unicodedata.normalize("NFC", password)


@cache
def _decoy_hash() -> str:
    return _hasher.hash(secrets.token_bytes())
