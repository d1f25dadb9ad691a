"""Where a store's files are kept."""

import re
from pathlib import Path

DATA = Path("handrail-data")
DATA_VARIABLE = "HANDRAIL_DATA"


def store_id(folder: Path) -> str:
    return re.sub(r"[^a-z0-9]+", "-", folder.name.lower()).strip("-") or "store"


def store_data(data: Path, folder: Path) -> Path:
    """The files of the store whose store.toml is in `folder`."""
    return data / "stores" / store_id(folder)
