"""Builds a store from its folder: settings, back ends, services and reader."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

from handrail.desk.plugins import Plugin, load_plugin
from handrail.desk.settings import StoreSettings, parse_table, read_settings
from handrail.dialogue.agent import fixed_questions
from handrail.dialogue.questions import Reader
from handrail.service.combining import combine
from handrail.service.hooks import Provider, Setup, SetupError
from handrail.service.problems import DefinitionError, Problem
from handrail.service.services import CheckedService, Service
from handrail.service.tools import Call, Result

SETTINGS_FILE = "store.toml"


@dataclass(frozen=True)
class Store:
    id: str
    """Its folder's name, as it appears in addresses and the database."""
    folder: Path
    settings: StoreSettings
    service: CheckedService
    back_ends: Sequence[object]
    reader: Reader

    def today(self) -> date:
        return datetime.now(self.settings.time_zone).date()

    def prepare_reader(self) -> None:
        """Load the model and learn from the examples. Raises `ReaderError`."""
        self.reader.prepare(fixed_questions(self.service))


def example_stores() -> dict[str, Path]:
    root = Path(str(files("handrail_stores")))
    return {file.parent.name: file.parent for file in sorted(root.glob(f"*/{SETTINGS_FILE}"))}


def find_store(name: str | Path) -> Path:
    """The folder meant by a path, to it or its store.toml, or by an example's name."""
    path = Path(name).resolve()
    folder = path.parent if path.name == SETTINGS_FILE else path
    if (folder / SETTINGS_FILE).is_file():
        return folder
    examples = example_stores()
    if str(name) in examples:
        return examples[str(name)]
    fix = f"Give a folder that holds one, or an example: {', '.join(examples)}."
    raise DefinitionError([Problem(str(name), f"no {SETTINGS_FILE} there", fix)])


def load_store(name: str | Path, data: Path | None, reader: Reader | None = None) -> Store:
    """Build a store that keeps its files under `data`, or with None, one to rehearse on.

    Raises `DefinitionError`. The reader, unless one is given, is not prepared yet.
    """
    folder = find_store(name)
    store_id = re.sub(r"[^a-z0-9]+", "-", folder.name.lower()).strip("-") or "store"
    settings = read_settings(folder / SETTINGS_FILE)
    builder = _Builder(folder, settings, data and data / "stores" / store_id)
    services = builder.build_services()
    reader = reader or builder.build_reader()
    if builder.problems or reader is None:
        raise DefinitionError(builder.problems)
    service = combine(
        services,
        store=settings.name,
        locale=settings.locale,
        gates=settings.gates,
        overrides=settings.lines,
        overrides_place=builder.place("lines"),
    )
    return Store(store_id, folder, settings, service, builder.back_ends, reader)


class _Builder:
    """Builds what a store names, and goes on past a problem so as to report them all."""

    def __init__(self, folder: Path, settings: StoreSettings, data: Path | None) -> None:
        self.folder, self.settings, self.data = folder, settings, data
        self.back_ends: list[object] = []
        self.problems: list[Problem] = []

    def place(self, key: str) -> str:
        return f"{self.folder / SETTINGS_FILE}: {key}"

    @contextmanager
    def noting_problems(self, key: str) -> Iterator[str]:
        place = self.place(key)
        try:
            yield place
        except DefinitionError as error:
            self.problems += error.problems
        except SetupError as error:
            self.problems.append(Problem(place, "the plugin cannot start", str(error)))
        except Exception as error:
            what = f"the plugin failed to start: {error!r}"
            self.problems.append(Problem(place, what, "Check its settings, or tell its author."))

    def build(self, provider: Provider[Any], table: dict[str, Any], place: str) -> Any:
        settings = parse_table(provider.settings, table, f"{place}.")
        if self.data:
            self.data.mkdir(parents=True, exist_ok=True)
        zone = self.settings.time_zone
        setup = Setup(
            settings=settings,
            currency=self.settings.currency,
            locale=self.settings.locale,
            today=lambda: datetime.now(zone).date(),
            folder=self.folder,
            data=self.data,
            back_ends=self.back_ends,
        )
        return provider.build(setup)

    def build_services(self) -> dict[str, Service]:
        plugins: list[Plugin] = []
        for name, table in self.settings.plugins.items():
            with self.noting_problems(f"plugins.{name}") as place:
                plugins.append(plugin := load_plugin(name, place))
                if plugin.back_end:
                    self.back_ends.append(self.build(plugin.back_end, table, place))
                elif not plugin.service:
                    raise SetupError(f'It is a reader. Choose it with reader = "{name}".')
        real_shop = any(p.back_end and not p.back_end.rehearses for p in plugins)
        services: dict[str, Service] = {}
        for plugin in plugins:
            if plugin.service:
                with self.noting_problems(f"plugins.{plugin.name}") as place:
                    service = self.build(plugin.service, self.settings.plugins[plugin.name], place)
                    harmless = plugin.service.rehearses and not real_shop
                    services[plugin.name] = service if self.data or harmless else _disarm(service)
        return services

    def build_reader(self) -> Reader | None:
        name, reader = self.settings.reader, None
        with self.noting_problems("reader") as place:
            provider = load_plugin(name, place).reader
            if provider is None:
                raise SetupError(f'{name} is not a reader. The default is reader = "local".')
            table = self.settings.readers.get(name, {})
            reader = self.build(provider, table, self.place(f"readers.{name}"))
        return reader


def _disarm(service: Service) -> Service:
    """For a rehearsal: its changes are authorized, and then not carried out."""

    def pretend(call: Call) -> Result:
        return Result(say="rehearsed")

    tools = [replace(tool, run=pretend) if tool.changes else tool for tool in service.tools]
    return replace(service, tools=tools)
