"""tests/docs/test_tutorial.py installs what this writes, and runs its tests."""

import tomllib

import pytest
from click.testing import CliRunner

from handrail.cli import main


@pytest.fixture
def new_plugin(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda name: CliRunner().invoke(main, ["new-plugin", name])


@pytest.mark.parametrize("name", ["gift-cards", "Gift Cards", "handrail_gift_cards"])
def test_the_name_is_spelt_as_each_place_needs(new_plugin, tmp_path, name):
    assert new_plugin(name).exit_code == 0
    folder = tmp_path / "handrail-gift-cards"
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"]["handrail"] == {"gift-cards": "handrail_gift_cards"}
    assert (folder / "handrail_gift_cards" / "__init__.py").is_file()
    assert "gift-cards" in tomllib.loads((folder / "shop" / "store.toml").read_text())["plugins"]


@pytest.mark.parametrize("name", ["", "../up", "9lives", "a" * 51, "refunds", "web"])
def test_a_name_that_cannot_work_writes_nothing(new_plugin, tmp_path, name):
    result = new_plugin(name)
    assert "Error: " in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_is_there_is_left_alone(new_plugin, tmp_path):
    (folder := tmp_path / "handrail-mine").mkdir()
    assert "already there" in new_plugin("mine").stderr
    assert list(folder.iterdir()) == []
