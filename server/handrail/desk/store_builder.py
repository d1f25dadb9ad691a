"""Builds what a store.toml names, and goes on past a problem so as to report them all."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from handrail.desk import api_keys
from handrail.desk.config.alerts import DestinationSettings, EmailAlertSettings
from handrail.desk.config.parsing import parse_table
from handrail.desk.destinations import Destination, build_mail_server, is_made_up
from handrail.desk.identity.levels import page_facts, raised, with_verified_payouts
from handrail.desk.identity.tokens import SHORTEST_SECRET
from handrail.desk.memory import rules as memory_rules
from handrail.desk.plugins import Plugin, load_plugin
from handrail.desk.settings import read_settings
from handrail.desk.tuning.applying import tuned, with_plain_cards
from handrail.desk.tuning.persona import persona_facts
from handrail.dialogue.questions import Reader, ReaderError
from handrail.sending.environment import MissingSecret, read_secret
from handrail.sending.smtp import MailServer
from handrail.service.agents.models import Model, NoModel
from handrail.service.alerts import CALLS_FOR_STAFF, Notifier
from handrail.service.cards import STOCK_CARDS
from handrail.service.combining import combine
from handrail.service.hooks import Provider, Setup, SetupError
from handrail.service.problems import DefinitionError, Problem
from handrail.service.services import CheckedService, Service
from handrail.service.tools import Call, Result


class StoreBuilder:
    def __init__(
        self,
        file: Path,
        data: Path | None,
        secret: Callable[[str, str, str], str] = read_secret,
        *,
        text: str | None = None,
        back_ends: Sequence[object] | None = None,
    ) -> None:
        """`text` stands in for the file's, and `back_ends` for those that it names."""
        self.file, self.data, self._secret = file, data, secret
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.settings = read_settings(file, self.problems, text)
        self.back_ends, self._connected = list(back_ends or ()), back_ends is not None
        self._cards = dict(STOCK_CARDS)
        self._readers: dict[str, Reader] = {}
        self._wraps: dict[str, bool] = {}
        # Once a plugin is missing, what would have rested on it goes unchecked: it could only
        # report the same problem again in other words.
        self._incomplete = bool(self.problems) and not self.settings.plugins

    def build_service(self) -> CheckedService | None:
        """Build the back ends, then the services on them. None if there is a problem."""
        plugins = self._start_back_ends()
        services, identity = self._start_services(plugins), self.settings.identity
        if not self._incomplete:
            with self._noting_problems("plugins"):
                service = combine(
                    {
                        **services,
                        "[persona]": persona_facts(self.settings.persona),
                        "[identity]": page_facts(identity),
                    },
                    store=self.settings.name,
                    locale=self.settings.locale,
                    gates=self.settings.gates,
                    overrides=self.settings.lines,
                    overrides_place=self._place("lines"),
                )
                place = self._place("memory.slots")
                self.problems += memory_rules.problems_in(self.settings.memory, service, place)
                service = raised(service, identity, self._place("identity.levels"), self.problems)
                made_up = is_made_up(self.back_ends)
                if self.settings.trust.in_force(made_up=made_up).verify_payouts:
                    service = with_verified_payouts(service)
                takes_tokens = bool(identity.secret_env) or made_up
                service, found = tuned(service, self.settings, self._cards, takes_tokens)
                self.problems += [replace(each, place=self._place(each.place)) for each in found]
                return service
        return None

    def build_reader(self) -> Reader | None:
        """Build the store's reader, and any that it wraps. None if there is a problem."""
        reader = None
        with self._noting_problems("reader") as place:
            reader = self._reader(self.settings.reader, place)
        # A misspelt table would otherwise leave its reader on the defaults, unnoticed.
        for name, table in self.settings.readers.items():
            if name not in self._wraps:
                with self._noting_problems(f"readers.{name}") as place:
                    model = _reader_provider(name, place).settings
                    parse_table(model, table, f"{place}.", self.problems)
        return reader

    def build_model(self) -> Model:
        if self.settings.model is not None:
            with self._noting_problems("model") as place:
                table = dict(self.settings.model)
                name = str(table.pop("provider", "claude"))
                if not (provider := load_plugin(name, f"{place}.provider").model):
                    raise SetupError(f"{name} offers no model. The default is claude.")
                model: Model = provider.build(self._setup(provider, table, place))
                return model
        return NoModel()

    def build_mail_server(self) -> MailServer | None:
        with self._noting_unusable("email"):
            return build_mail_server(self.settings, self.file.parent)
        return None

    def read_token_secret(self) -> str:
        """Empty if the store takes no tokens. A made-up shop signs its own, on its storefront."""
        if not (variable := self.settings.identity.secret_env):
            return secrets.token_hex(32) if is_made_up(self.back_ends) else ""
        with self._noting_unusable("identity", "no token can be checked"):
            secret = read_secret(variable, "secret_env", "the secret that signs the shop's tokens")
            if len(secret) < SHORTEST_SECRET:
                raise SetupError(f"Put {SHORTEST_SECRET} or more random characters in {variable}.")
            return secret
        return ""

    def read_api_key(self, service: CheckedService | None) -> str:
        api = self.settings.api
        if service:
            self.problems += api_keys.listing_problems(api, service, self._place("api.workflows"))
        with self._noting_unusable("api", "no application can run a workflow"):
            return api_keys.read_key(api)
        return ""

    def build_destinations(self) -> dict[str, Destination]:
        destinations = {}
        for name, table in self.settings.alerts.items():
            with self._noting_unusable(f"alerts.{name}") as place:
                destinations[name] = self._destination(name, dict(table), place)
        return destinations

    @property
    def innermost_readers(self) -> dict[str, Reader]:
        """Of the readers built, those that wrap no other."""
        return {name: reader for name, reader in self._readers.items() if not self._wraps[name]}

    def _reader(self, name: str, named_at: str, wrappers: tuple[str, ...] = ()) -> Reader:
        if name in wrappers:
            what = f"readers wrap each other in a circle: {' > '.join([*wrappers, name])}"
            raise DefinitionError([Problem(named_at, what, "Name another reader here.")])
        if name in self._readers:
            return self._readers[name]
        self._wraps[name] = False
        provider, place = _reader_provider(name, named_at), self._place(f"readers.{name}")

        def build_inner(inner: str) -> Reader:
            self._wraps[name] = True
            return self._reader(inner, place, (*wrappers, name))

        setup = self._setup(provider, self.settings.readers.get(name, {}), place)
        try:
            self._readers[name] = provider.build(replace(setup, build_reader=build_inner))
        except (SetupError, ReaderError) as error:
            raise DefinitionError([Problem(place, "the reader cannot start", str(error))]) from None
        return self._readers[name]

    def _destination(self, name: str, table: dict[str, Any], place: str) -> Destination:
        if not name:
            raise SetupError("Give it a name, such as [alerts.slack].")
        shared = {key: table.pop(key) for key in DestinationSettings.model_fields if key in table}
        settings = parse_table(DestinationSettings, shared, f"{place}.", self.problems)
        kind, types = settings.notifier or name, settings.types
        if kind == "email":
            if not (self.settings.email.host or is_made_up(self.back_ends) or self.problems):
                raise SetupError("Add a mail server in [email].")
            to = parse_table(EmailAlertSettings, table, f"{place}.", self.problems).to
            return Destination(kind=kind, types=types or CALLS_FOR_STAFF, to=to)
        if not (provider := load_plugin(kind, place).notifier):
            raise SetupError(f"{kind} is not a notifier. Use slack, email or webhook.")
        notifier = provider.build(self._setup(provider, table, place))
        if not isinstance(notifier, Notifier):
            raise TypeError(f"it built {type(notifier).__name__}, which lacks `types` or `send`")
        return Destination(kind=kind, types=types or notifier.types, notifier=notifier)

    def _start_back_ends(self) -> list[Plugin]:
        plugins: list[Plugin] = []
        for name, table in self.settings.plugins.items():
            with self._noting_problems(f"plugins.{name}") as place:
                plugin = load_plugin(name, place)
                if cards := plugin.cards:
                    self._cards.update(cards.build(self._setup(cards, table, place)))
                if provider := plugin.back_end:
                    built = (
                        []
                        if self._connected
                        else provider.build(self._setup(provider, table, place))
                    )
                    self.back_ends += built if isinstance(built, list) else [built]
                elif plugin.notifier and not (plugin.service or cards):
                    raise SetupError(f"It is a notifier. Name it as [alerts.{name}].")
                elif not (plugin.service or cards):
                    raise SetupError(f'It is a reader. Choose it with reader = "{name}".')
                plugins.append(plugin)
        return plugins

    def _start_services(self, plugins: list[Plugin]) -> dict[str, Service]:
        may_lack_a_back_end = self._incomplete
        real_shop = any(p.back_end and not p.back_end.rehearses for p in plugins)
        services: dict[str, Service] = {}
        for plugin in plugins:
            if not (provider := plugin.service):
                continue
            with self._noting_problems(f"plugins.{plugin.name}") as place:
                setup = self._setup(provider, self.settings.plugins[plugin.name], place)
                if may_lack_a_back_end:
                    continue
                service = provider.build(setup)
                if not isinstance(service, Service):
                    raise TypeError(f"it built {type(service).__name__}, and not a Service")
                harmless = provider.rehearses and not real_shop
                services[plugin.name] = service if self.data or harmless else _disarm(service)
        return services

    def _setup(self, provider: Provider[Any], table: dict[str, Any], place: str) -> Setup[Any]:
        found: list[Problem] = []
        settings = parse_table(provider.settings, table, f"{place}.", found)
        # A plugin with several hooks has its table read for each.
        self.problems += [problem for problem in found if problem not in self.problems]
        # A store with a problem is built on stand-in settings, which must leave nothing behind.
        data = None if self.problems else self.data
        if data:
            data.mkdir(parents=True, exist_ok=True)
        zone = self.settings.time_zone
        return Setup(
            settings=settings,
            currency=self.settings.currency,
            locale=self.settings.locale,
            today=lambda: datetime.now(zone).date(),
            folder=self.file.parent,
            data=data,
            back_ends=self.back_ends,
            cards=with_plain_cards(self._cards, self.settings.cards.off),
            gates=self.settings.gates,
            secret=self._secret,
            time_zone=zone,
        )

    def _place(self, key: str) -> str:
        return f"{self.file}: {key}"

    @contextmanager
    def _noting_unusable(
        self, key: str, what: str = "nothing can be sent this way"
    ) -> Iterator[str]:
        """A rehearsal sends nothing, so there a missing secret is only worth a warning."""
        with self._noting_problems(key) as place:
            try:
                yield place
            except SetupError as error:
                harmless = isinstance(error, MissingSecret) and self.data is None
                noted = self.warnings if harmless else self.problems
                noted.append(Problem(place, what, str(error)))

    @contextmanager
    def _noting_problems(self, key: str) -> Iterator[str]:
        place = self._place(key)
        try:
            yield place
            return
        except DefinitionError as error:
            found = list(error.problems)
        except SetupError as error:
            found = [Problem(place, "the plugin cannot start", str(error))]
        except Exception as error:
            what = f"the plugin failed to start: {error!r}"
            found = [Problem(place, what, "Check its settings, or tell its author.")]
        self.problems += found
        self._incomplete = True


def _reader_provider(name: str, place: str) -> Provider[Any]:
    if provider := load_plugin(name, place).reader:
        return provider
    fix = "`handrail plugins` lists the readers. The default is local."
    raise DefinitionError([Problem(place, f"{name} is not a reader", fix)])


def _disarm(service: Service) -> Service:
    """For a rehearsal: its changes and writes are authorized, and then not carried out."""

    def pretend(call: Call) -> Result:
        return Result(say="rehearsed")

    tools = [
        replace(tool, run=pretend) if tool.changes or tool.writes else tool
        for tool in service.tools
    ]
    return replace(service, tools=tools)
