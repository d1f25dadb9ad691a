"""Keyed hashes. Six digits or an address are soon found from a plain one."""

import hmac
import os
import secrets
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile

KEY_FILE = "identity.key"
KEY_VARIABLE = "HANDRAIL_IDENTITY_KEY"
"""Takes the place of the file, for machines that share no folder."""


class Hasher:
    """Its key lies beside the database, so a copy of the database alone gives nothing away."""

    def __init__(self, data: Path) -> None:
        self._file = data / KEY_FILE

    def __call__(self, *parts: str) -> str:
        return hmac.digest(self._key, "\0".join(parts).encode(), "sha256").hex()

    @cached_property
    def _key(self) -> bytes:
        if given := os.environ.get(KEY_VARIABLE, "").strip():
            return given.encode()
        if not self._file.exists():
            # A link appears whole or not at all, so processes that race end up with one key.
            with NamedTemporaryFile(dir=self._file.parent, buffering=0) as new:
                new.write(secrets.token_bytes(32))
                os.fsync(new.fileno())
                with suppress(FileExistsError):
                    os.link(new.name, self._file)
        return self._file.read_bytes()
