"""Reads on this machine with a small embedding model: no key, and no network once it is fetched."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from handrail.reading.local.reader import LocalReader
from handrail.service.hooks import Provider, Setup, hookimpl

__all__ = ["LocalReader"]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    model_folder: Path | None = None


def _build(setup: Setup[Settings]) -> LocalReader:
    folder = setup.settings.model_folder
    return LocalReader(folder and setup.folder / folder.expanduser())


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)
