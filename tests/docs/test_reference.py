"""Fails when a hook, a public name, a setting or a command is missing from the docs."""

import inspect
import re
from pathlib import Path
from typing import get_args

import pytest

import handrail
import handrail.testing
from handrail.storage.copying import all_tables
from support import command_reference
from support.settings_tables import HOOKS, settings_tables

ROOT = Path(__file__).parents[2]
DOCS = "\n".join(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))


def section(page, heading):
    return "".join(re.findall(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#+ |\Z)", page, re.M | re.S))


def undocumented(names, text):
    return [name for name in names if not re.search(rf"`{re.escape(name)}[`(]", text)]


def test_every_hook_is_documented():
    assert HOOKS
    assert undocumented(HOOKS, section(DOCS, "Hooks")) == []


@pytest.mark.parametrize("module", [handrail, handrail.testing])
def test_every_public_name_is_documented(module):
    assert undocumented(module.__all__, DOCS) == []


PUBLIC = {
    name: getattr(module, name)
    for module in (handrail, handrail.testing)
    for name in module.__all__
    if name[0].isupper() and not name.endswith(("Error", "Contract"))
}


@pytest.mark.parametrize("name", PUBLIC)
def test_every_field_and_method_is_documented(name):
    """What is not for plugin authors belongs in a function of an inner module."""
    thing = PUBLIC[name]
    members = get_args(thing) or [
        each
        for each in (*vars(thing), *inspect.get_annotations(thing))
        if not each.startswith(("_", "model_config"))
    ]
    rows = "\n".join(
        re.findall(rf"^\|.*`{name}`.*" if get_args(thing) else rf"^\| `{name}`.*", DOCS, re.M)
    )
    assert undocumented(members, section(DOCS, f"`{name}`") or rows) == []


def test_every_setting_is_documented_under_its_table():
    for heading, model in settings_tables():
        assert section(DOCS, heading), f"The docs have no section {heading}"
        assert undocumented(model.model_fields, section(DOCS, heading)) == [], heading


def test_the_command_reference_is_current():
    written = command_reference.PAGE.read_text("utf-8")
    assert written == command_reference.reference(), "Run: make docs"


def test_every_table_is_documented():
    listed = section((ROOT / "docs" / "storage.md").read_text("utf-8"), "Tables")
    assert undocumented([table.name for table in all_tables()], listed) == []


def anchors_in(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", prose, re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
        for name, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
            target, link = page.parent / (name or page.name), f"{page.name}: {name}#{anchor}"
            assert target.exists(), link
            assert not anchor or anchor in anchors_in(target), link
