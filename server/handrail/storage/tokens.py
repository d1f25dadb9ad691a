"""How a token is stored, so that a copy of the database opens nothing."""

import hashlib


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
