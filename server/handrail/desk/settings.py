"""What store.toml holds, and how it is read."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from handrail.desk.config.alerts import AlertSettings
from handrail.desk.config.api import ApiSettings
from handrail.desk.config.behaviour import BehaviourSettings
from handrail.desk.config.copilot import CopilotSettings
from handrail.desk.config.demo import DemoSettings
from handrail.desk.config.email import EmailSettings
from handrail.desk.config.hours import HoursSettings
from handrail.desk.config.identity import IdentitySettings
from handrail.desk.config.inbox import InboxSettings
from handrail.desk.config.intents import AsideSettings, IntentSettings
from handrail.desk.config.knowledge import KnowledgeSettings
from handrail.desk.config.memory import MemorySettings
from handrail.desk.config.parsing import parse_table
from handrail.desk.config.persona import PersonaSettings
from handrail.desk.config.privacy import PrivacySettings
from handrail.desk.config.staff import StaffSettings
from handrail.desk.config.tools import CardSettings, TeamSettings, ToolSettings
from handrail.desk.config.trust import TrustSettings
from handrail.desk.config.widget import WidgetSettings
from handrail.service.gates import Gates
from handrail.service.problems import DefinitionError, Problem
from handrail.storage.trust import Mode

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


def _currency(code: str) -> str:
    if not is_currency(code.upper()):
        raise ValueError("Use an ISO 4217 code, such as USD")
    return code.upper()


def _locale(name: str) -> str:
    try:
        return str(Locale.parse(name.replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise ValueError("Use a language and country, such as en_US") from None


def _flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """TOML reads `refund.done = ...` as a table, but it is one line's name."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= (
            _flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


class StoreSettings(BaseModel):
    name: Text = Field(examples=["My Shop"])
    currency: Annotated[str, AfterValidator(_currency)] = "USD"
    locale: Annotated[str, AfterValidator(_locale)] = "en_US"
    time_zone: ZoneInfo = Field(ZoneInfo("UTC"), examples=["Europe/London"])
    mode: Mode = Field("automatic", examples=["staff-approve"])
    reader: str = "local"
    readers: dict[str, dict[str, Any]] = {}
    model: dict[str, Any] | None = None
    plugins: dict[str, dict[str, Any]] = {}
    persona: PersonaSettings = PersonaSettings()
    intents: dict[str, IntentSettings] = {}
    asides: dict[str, AsideSettings] = {}
    tools: dict[str, ToolSettings] = {}
    teams: dict[str, TeamSettings] = {}
    cards: CardSettings = CardSettings()
    behaviour: BehaviourSettings = BehaviourSettings()
    gates: Gates = Gates()
    lines: dict[str, str] = {}
    widget: WidgetSettings = WidgetSettings()
    identity: IdentitySettings = IdentitySettings()
    hours: HoursSettings = HoursSettings()
    email: EmailSettings = EmailSettings()
    alerts: AlertSettings = AlertSettings()
    inbox: InboxSettings = InboxSettings()
    staff: StaffSettings = StaffSettings()
    trust: TrustSettings = TrustSettings()
    copilot: CopilotSettings = CopilotSettings()
    knowledge: KnowledgeSettings = KnowledgeSettings()
    api: ApiSettings = ApiSettings()
    memory: MemorySettings = MemorySettings()
    privacy: PrivacySettings = PrivacySettings()
    demo: DemoSettings = DemoSettings()


def read_text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except OSError as error:
        problem = Problem(str(file), f"it cannot be read: {error.strerror}", "Check its owner.")
        raise DefinitionError([problem]) from None
    except UnicodeDecodeError as error:
        raise _not_toml(file, error) from None


def _not_toml(file: Path, error: Exception) -> DefinitionError:
    fix = "Mend that line, and save the file as UTF-8."
    return DefinitionError([Problem(str(file), f"not valid TOML: {error}", fix)])


def read_settings(file: Path, problems: list[Problem], text: str | None = None) -> StoreSettings:
    """Like `parse_table`, for a store's file, or for a text in its place."""
    try:
        table = tomllib.loads(read_text(file) if text is None else text)
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(file, error) from None
    if isinstance(table.get("lines"), dict):
        table["lines"] = _flatten(table["lines"])
    return parse_table(StoreSettings, table, f"{file}: ", problems, stand_ins={"name": "Store"})
