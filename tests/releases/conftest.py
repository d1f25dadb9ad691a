"""Installs each release's plugin, for its own tests and for the stores that name it."""

import sys

import pytest

from releases.folders import RELEASES, plugins_of

sys.path += [str(release / "plugin") for release in RELEASES]


@pytest.fixture(autouse=True)
def released_plugins(install_plugin):
    for release in RELEASES:
        for name, module in plugins_of(release).items():
            install_plugin(name, f"from {module} import *")


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param
