"""Looks for what should be gone."""

from io import BytesIO
from zipfile import ZipFile

from handrail.storage.database import DATABASE_FILE


def left_in_files(data, texts):
    """Those that are in any byte of the database, its write-ahead log included."""
    held = b"".join(file.read_bytes() for file in data.glob(f"{DATABASE_FILE}*")).lower()
    return [x for x in texts if (x if isinstance(x, bytes) else x.encode()).lower() in held]


def unzipped(archive):
    with ZipFile(BytesIO(archive)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}
