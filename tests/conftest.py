import os
import shutil
import sys
from importlib import invalidate_caches
from textwrap import dedent

import pytest

from handrail.desk.plugins import installed, load_plugin
from handrail.desk.stores import find_store
from handrail.storage.engines import URL_VARIABLE
from support.postgres import Postgres

KINDS = ["sqlite", "postgresql"]
os.environ.pop(URL_VARIABLE, None)  # A developer's own desk is not for tests.


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


def _each_database(request):
    if request.param == "sqlite":
        yield request.param
        return
    with (
        request.getfixturevalue("postgres").database() as url,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv(URL_VARIABLE, url)
        yield request.param


database = pytest.fixture(_each_database, name="database", params=KINDS)
module_database = pytest.fixture(
    _each_database, name="module_database", params=KINDS, scope="module"
)


@pytest.fixture(autouse=True)
def _own_database(request):
    """A module's PostgreSQL outlives its tests, and is not for the others in that file."""
    # Not `monkeypatch`, which would then be undone after `database`, and bring its URL back.
    with pytest.MonkeyPatch.context() as patch:
        if not {"database", "module_database"} & set(request.fixturenames):
            patch.delenv(URL_VARIABLE, raising=False)
        yield


@pytest.fixture
def outdoor_copy(tmp_path):
    """A folder holding the outdoor store, to edit at will."""
    return shutil.copytree(find_store("outdoor"), tmp_path / "outdoor")


@pytest.fixture
def install_plugin(tmp_path, monkeypatch):
    """Puts a module on the path with the metadata that pip would write, for one test."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.syspath_prepend(site)
    modules = []

    def install(name, source):
        module = f"plugin_{len(modules)}"
        modules.append(module)
        (site / f"{module}.py").write_text(dedent(source))
        metadata = site / f"{module}-1.0.dist-info"
        metadata.mkdir()
        (metadata / "METADATA").write_text(f"Name: {module}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[handrail]\n{name} = {module}\n")
        invalidate_caches()
        installed.cache_clear()
        load_plugin.cache_clear()
        return module

    yield install
    installed.cache_clear()
    load_plugin.cache_clear()
    for module in modules:
        sys.modules.pop(module, None)
