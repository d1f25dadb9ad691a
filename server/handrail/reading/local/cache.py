"""Keeps what the reader learned on disk, under a digest of what it was learned from."""

import hashlib
import json
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

log = logging.getLogger(__name__)
Array = NDArray[Any]
Arrays = dict[str, Array]


def cache_folder() -> Path:
    return Path(os.environ.get("HANDRAIL_CACHE") or user_cache_path("handrail")).expanduser()


def cached(source: object, compute: Callable[[], Arrays]) -> Arrays:
    """`source` holds, as JSON, everything that the result depends on."""
    digest = hashlib.sha256(json.dumps(source).encode()).hexdigest()
    file = cache_folder() / "learned" / f"{digest[:32]}.npz"
    with (
        suppress(OSError, ValueError, EOFError, BadZipFile),
        file.open("rb") as stream,
        np.load(stream, allow_pickle=False) as saved,
    ):
        return dict(saved)
    arrays = compute()
    draft = file.with_name(f"{uuid4().hex}.npz")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, allow_pickle=False, **arrays)
        draft.replace(file)
    except OSError as error:
        log.info("What the reader learned was not cached: %s", error)
    return arrays
