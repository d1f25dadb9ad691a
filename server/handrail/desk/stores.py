"""Finds a store's folder and loads it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from importlib.resources import files
from pathlib import Path

from handrail.desk.config.trust import TrustSettings
from handrail.desk.destinations import Destination, is_made_up
from handrail.desk.folders import store_data, store_id
from handrail.desk.knowledge import Knowledge
from handrail.desk.settings import StoreSettings, read_text
from handrail.desk.store_builder import StoreBuilder
from handrail.dialogue.agent import fixed_questions
from handrail.dialogue.desk_events.articles import Searched
from handrail.dialogue.desk_events.versions import Environment
from handrail.dialogue.questions import Reader
from handrail.reading.articles.library import Library
from handrail.running.workflows.coordinator import with_coordinator
from handrail.sending.smtp import MailServer
from handrail.service.agents.models import Model, NoModel
from handrail.service.lines import render
from handrail.service.problems import DefinitionError, Problem
from handrail.service.services import CheckedService

SETTINGS_FILE = "store.toml"
MAIN = "main"
"""The agent that store.toml describes."""


@dataclass(frozen=True, eq=False)
class Store:
    id: str
    """Its folder's name, as it appears in addresses and the database."""
    folder: Path
    settings: StoreSettings
    service: CheckedService
    back_ends: Sequence[object]
    reader: Reader
    library: Library = field(kw_only=True)
    mail_server: MailServer | None = None
    destinations: Mapping[str, Destination] = field(default_factory=dict)
    warnings: Sequence[Problem] = ()
    token_secret: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    text: str = ""
    """The store.toml that it was built from."""
    version: int = 0
    agent: str = MAIN
    environment: Environment = "production"
    archived: bool = False
    live: "Store | None" = None
    """For any other version: the main agent's in production, whose limits hold for all."""

    @property
    def address(self) -> str:
        """Its name in the widget's addresses."""
        return address_of(self.id, self.agent, self.environment)

    @property
    def can_mail(self) -> bool:
        return self.mail_server is not None or is_made_up(self.back_ends)

    @property
    def trust(self) -> TrustSettings:
        return self.settings.trust.in_force(made_up=is_made_up(self.back_ends))

    @property
    def lacks_model(self) -> str:
        """What agents need before they can run, as a sentence for staff. Empty if they can."""
        return self.service.model.why if isinstance(self.service.model, NoModel) else ""

    @property
    def knowledge(self) -> Knowledge:
        return Knowledge(self.id, self.settings, self.library)

    @property
    def search(self) -> Callable[[str], Awaitable[Searched]] | None:
        """How the agent searches its articles. None if it has none, or its reader wants none."""
        wanted = getattr(self.reader, "with_articles", True) and self.knowledge.has_articles
        return self.knowledge.search if wanted else None

    def line(self, name: str, /, **values: object) -> str:
        """In the store's own wording."""
        return render(self.service.lines[name], {**self.service.facts, **values})

    def today(self) -> date:
        return datetime.now(self.settings.time_zone).date()

    def prepare_reader(self) -> None:
        """Load the model and learn from the examples. Raises `ReaderError`."""
        self.reader.prepare(fixed_questions(self.service))
        if self.search:
            self.library.prepare()


def address_of(store: str, agent: str, environment: str) -> str:
    return (
        store if (agent, environment) == (MAIN, "production") else f"{store}.{agent}.{environment}"
    )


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


def load_store(
    name: str | Path,
    data: Path | None,
    reader: Reader | None = None,
    model: Model | None = None,
    *,
    text: str | None = None,
    back_ends: Sequence[object] | None = None,
) -> Store:
    """Build a store that keeps its files under `data`, or with None, one to rehearse on.

    Raises `DefinitionError`. The reader, unless one is given, is not prepared yet.
    """
    folder = find_store(name)
    file = folder / SETTINGS_FILE
    text = read_text(file) if text is None else text
    builder = StoreBuilder(file, data and store_data(data, folder), text=text, back_ends=back_ends)
    service = builder.build_service()
    reader, model = reader or builder.build_reader(), model or builder.build_model()
    mail_server, destinations = builder.build_mail_server(), builder.build_destinations()
    token_secret, api_key = builder.read_token_secret(), builder.read_api_key(service)
    if builder.problems or service is None or reader is None:
        raise DefinitionError(builder.problems)
    return Store(
        store_id(folder),
        folder,
        builder.settings,
        with_coordinator(replace(service, model=model)),
        builder.back_ends,
        reader,
        mail_server,
        destinations,
        builder.warnings,
        token_secret,
        api_key,
        text=text,
        library=Library(folder / "articles", model_folder(folder, builder.settings)),
    )


def model_folder(folder: Path, settings: StoreSettings) -> Path | None:
    """The local reader's, which articles and the review queue use whatever the store's reader."""
    named = settings.readers.get("local", {}).get("model_folder")
    return folder / Path(named).expanduser() if named else None


def innermost_readers(store: Store) -> dict[str, Reader]:
    """The readers that do the answering for a store, by name: built afresh, and not prepared."""
    builder = StoreBuilder(store.folder / SETTINGS_FILE, None)
    builder.build_reader()
    return builder.innermost_readers
