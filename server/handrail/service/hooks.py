"""How a plugin registers what it offers."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import UTC, date, tzinfo
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

import pluggy
from pydantic import BaseModel

from handrail.service.agents.models import Model
from handrail.service.alerts import Notifier
from handrail.service.cards import STOCK_CARDS, Cards
from handrail.service.gates import Gates
from handrail.service.services import Service

hookimpl = pluggy.HookimplMarker("handrail")
hookspec = pluggy.HookspecMarker("handrail")

Settings = TypeVar("Settings", bound=BaseModel)
Built = TypeVar("Built")
BackEnd = TypeVar("BackEnd")


class SetupError(Exception):
    """A plugin cannot start as configured. The message says what to do about it."""


class NoSettings(BaseModel):
    pass


def _no_readers(name: str) -> Any:
    raise SetupError(f"There is no store here to build the {name} reader for.")


def _no_secrets(variable: str, key: str, what: str) -> str:
    raise SetupError(f"There is no environment here to read {what} from.")


@dataclass(frozen=True, kw_only=True)
class Setup(Generic[Settings]):
    """What a plugin is told about the store that it is being built for."""

    settings: Settings
    currency: str
    locale: str
    today: Callable[[], date]
    """The date in the store's time zone."""
    folder: Path
    """The folder that holds store.toml."""
    data: Path | None
    """A folder for this store's files. None in a rehearsal, which stores nothing."""
    back_ends: Sequence[object] = ()
    cards: Cards = field(default_factory=lambda: STOCK_CARDS)
    gates: Gates = field(default_factory=Gates)
    build_reader: Callable[[str], Any] = _no_readers
    """Gives another reader by name, set up by its own table. The caller prepares it."""
    secret: Callable[[str, str, str], str] = _no_secrets
    """Reads a variable of the environment, given its name, its setting's key and what it is."""
    time_zone: tzinfo = UTC

    def find_back_end(self, protocol: Callable[..., BackEnd]) -> BackEnd | None:
        """The back end that supplies a protocol. Of several, the last that the store names."""
        # Typed as a callable because mypy refuses a protocol where `type[...]` is expected.
        assert isinstance(protocol, type)
        found = (each for each in reversed(self.back_ends) if isinstance(each, protocol))
        return cast(BackEnd | None, next(found, None))

    def back_end(self, protocol: Callable[..., BackEnd]) -> BackEnd:
        """Like `find_back_end`, for one that the plugin cannot do without."""
        if (found := self.find_back_end(protocol)) is None:
            fix = "Name one, such as [plugins.sandbox]."
            raise SetupError(f"It needs a back end for {protocol.__name__}. {fix}")
        return found


@dataclass(frozen=True)
class Provider(Generic[Built]):
    """Builds one thing for each store that names the plugin."""

    build: Callable[[Setup[Any]], Built]
    _: KW_ONLY
    settings: type[BaseModel] = NoSettings
    rehearses: bool = False
    """A promise to change nothing real in a rehearsal. Without it, changes are not carried out."""
    link_hosts: Callable[[Any], Sequence[str]] = lambda settings: ()
    """The hosts that a back end's links lead to, for `handrail init` to allow."""


@hookspec
def handrail_service() -> Provider[Service]:  # type: ignore[empty-body]
    """Offer intents, with their slots, tools and lines."""


@hookspec
def handrail_back_end() -> Provider[object]:  # type: ignore[empty-body]
    """Offer an object that supplies one or more of the shop protocols, or a list of such."""


@hookspec
def handrail_cards() -> Provider[Cards]:  # type: ignore[empty-body]
    """Offer kinds of card, by name, for any of the store's services to fill."""


@hookspec
def handrail_reader() -> Provider[object]:  # type: ignore[empty-body]
    """Offer a reader."""


@hookspec
def handrail_model() -> Provider[Model]:  # type: ignore[empty-body]
    """Offer a model for agents."""


@hookspec
def handrail_notifier() -> Provider[Notifier]:  # type: ignore[empty-body]
    """Offer a way to deliver alerts."""
