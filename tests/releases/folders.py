"""The folder of each release, and what is in it."""

from pathlib import Path

from handrail.desk.stores import load_store
from handrail.testing import ScriptedReader

HERE = Path(__file__).parent
RELEASES = sorted(folder for folder in HERE.glob("[0-9]*") if folder.is_dir())
ARCHIVE, CONTENTS, SURFACE = "backup.zip", "contents.json", "surface.json"


def plugins_of(release):
    """The module of each, by the name of its entry point."""
    packages = (release / "plugin").glob("handrail_*")
    return {each.name.removeprefix("handrail_"): each.name for each in packages}


def stores_of(release, data, reader=None):
    folders = sorted((release / "stores").iterdir())
    return {each.name: load_store(each, data, reader or ScriptedReader()) for each in folders}
