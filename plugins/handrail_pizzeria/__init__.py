"""Takes orders from a menu, and keeps them in a made-up kitchen."""

import tomllib
from importlib.resources import files
from pathlib import Path

from pydantic import BaseModel

from handrail import Provider, Service, Setup, hookimpl
from handrail_pizzeria.kitchen import Kitchen
from handrail_pizzeria.menu_file import read_menu
from handrail_pizzeria.ordering import service

EXAMPLES = tomllib.loads((files(__name__) / "examples.toml").read_text("utf-8"))


class Settings(BaseModel):
    menu: Path = Path("menu.toml")


def build_kitchen(setup: Setup[Settings]) -> Kitchen:
    menu = read_menu(setup.folder / setup.settings.menu, setup.currency)
    return Kitchen(setup.data / "kitchen.sqlite3" if setup.data else None, menu, setup.locale)


def build(setup: Setup[Settings]) -> Service:
    return service(setup.back_end(Kitchen), EXAMPLES, setup.locale)


@hookimpl
def handrail_back_end() -> Provider[object]:
    return Provider(build_kitchen, settings=Settings, rehearses=True)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Settings, rehearses=True)
