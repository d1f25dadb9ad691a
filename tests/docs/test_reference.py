"""Fails when a hook, a public name, a setting or a command is missing from the docs."""

import inspect
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import get_args

import pytest
from pydantic import BaseModel

import handrail
import handrail.testing
from handrail.desk.config.alerts import DestinationSettings, EmailAlertSettings
from handrail.desk.plugins import load_plugin
from handrail.desk.settings import StoreSettings
from handrail.service import hooks
from handrail_sandbox.sample import Sample, SampleItem, SampleOrder
from support import command_reference

ROOT = Path(__file__).parents[2]
DOCS = "\n".join(page.read_text("utf-8") for page in sorted((ROOT / "docs").glob("*.md")))
HOOKS = [name for name in vars(hooks) if name.startswith("handrail_")]


def section(page, heading):
    return "".join(re.findall(rf"^#+ {re.escape(heading)}\n(.*?)(?=^#+ |\Z)", page, re.M | re.S))


def undocumented(names, text):
    return [name for name in names if not re.search(rf"`{re.escape(name)}[`(]", text)]


def settings_tables():
    yield "Top level", StoreSettings
    for name, field in StoreSettings.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield f"`[{name}]`", type(field.default)
    for name in sorted(distribution("handrail").entry_points.select(group="handrail").names):
        plugin = load_plugin(name)
        for kind in (hook.removeprefix("handrail_") for hook in HOOKS):
            if provider := getattr(plugin, kind):
                table = {"reader": "readers", "notifier": "alerts"}.get(kind, "plugins")
                yield "`[model]`" if kind == "model" else f"`[{table}.{name}]`", provider.settings
    yield "`[alerts.NAME]`", DestinationSettings
    yield "`[alerts.email]`", EmailAlertSettings
    for model in (Sample, SampleOrder, SampleItem):
        yield "`[plugins.sandbox]`", model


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


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
        for target in re.findall(r"\]\((?!\w+:|#)([^)#\s]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
