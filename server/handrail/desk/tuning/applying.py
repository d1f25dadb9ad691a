"""The one place where the settings of docs/agent-settings.md meet a combined service."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from handrail.desk.settings import StoreSettings
from handrail.desk.tuning.intents import with_asides, with_intents
from handrail.desk.tuning.persona import with_wording
from handrail.desk.tuning.teams import with_teams
from handrail.desk.tuning.tools import with_tools, without_those_off
from handrail.service.cards import Card, Cards
from handrail.service.conduct import Conduct
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService


def tuned(
    service: CheckedService, settings: StoreSettings, cards: Cards, takes_tokens: bool
) -> tuple[CheckedService, list[Problem]]:
    """The problems' places are dotted keys."""
    problems = [
        unknown("cards.off", "kind of card", kind, cards)
        for kind in settings.cards.off
        if kind not in cards
    ]
    problems += _lacking_slack(settings)
    service = replace(service, conduct=_conduct(settings))
    service = with_wording(service, settings, problems)
    service = with_intents(service, settings.intents, problems)
    service = with_asides(service, settings.asides, problems)
    service = with_tools(service, settings.tools, takes_tokens, problems)
    service = with_teams(service, settings.teams, problems)
    switches: Mapping[str, Any] = {**settings.tools, **settings.teams}
    off = {name for name, table in switches.items() if not table.enabled}
    return without_those_off(service, off), problems


def with_plain_cards(cards: Cards, off: list[str]) -> Cards:
    return {kind: partial(_plain, fill) if kind in off else fill for kind, fill in cards.items()}


def _plain(fill: Callable[..., Card], /, *parts: Any, **named: Any) -> Card:
    return fill(*parts, **named).model_copy(update={"plain": True})


def _conduct(settings: StoreSettings) -> Conduct:
    behaviour = settings.behaviour
    return Conduct(
        retries=behaviour.retries,
        history=behaviour.history,
        step_limit=behaviour.step_limit,
        handoffs={reason: place for reason, place in behaviour.handoffs if place != "off"},
        ignored=frozenset(reason for reason, place in behaviour.handoffs if place == "off"),
    )


def _lacking_slack(settings: StoreSettings) -> Iterator[Problem]:
    kinds = [table.get("notifier") or name for name, table in settings.alerts.items()]
    for reason, place in settings.behaviour.handoffs:
        if place == "slack" and "slack" not in kinds:
            fix = "Add [alerts.slack] to store.toml, or choose inbox."
            yield Problem(f"behaviour.handoffs.{reason}", "there is no Slack destination", fix)
