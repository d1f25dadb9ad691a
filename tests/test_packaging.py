import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]
SOURCES = ("server", "plugins", "web", "stores")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    (file,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with ZipFile(file) as archive:
        return set(archive.namelist())


def test_the_wheel_holds_every_file_of_every_package(wheel):
    expected = {
        file.relative_to(ROOT / source).as_posix()
        for source in SOURCES
        for file in (ROOT / source).glob("handrail*/**/[!.]*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    assert expected - wheel == set()
    assert {
        "handrail/py.typed",
        "handrail/storage/migrations/env.py",
        "handrail_refunds/examples.toml",
        "handrail_stores/outdoor/store.toml",
        "handrail_web/static/vendor/htmx.min.js",
        "handrail_web/templates/layout.html",
    } <= expected


def test_the_wheel_installs_only_names_of_its_own(wheel):
    assert [name for name in wheel if not re.match(r"handrail[/_-]", name)] == []


def test_the_lock_file_names_only_the_public_registry():
    hosts = set(re.findall(r'"\w+://([^/"]+)', (ROOT / "uv.lock").read_text("utf-8")))
    assert hosts == {"pypi.org", "files.pythonhosted.org"}
