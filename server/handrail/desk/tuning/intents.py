"""Applies `[intents.NAME]` and `[asides.NAME]`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from handrail.desk.config.intents import AsideSettings, IntentSettings
from handrail.service.checks import RESERVED, problems_in_template
from handrail.service.intents import Intent
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.steps import Say


def with_intents(
    service: CheckedService, tables: Mapping[str, IntentSettings], problems: list[Problem]
) -> CheckedService:
    intents = dict(service.intents)
    for name, table in tables.items():
        if (intent := intents.get(name)) is None:
            problems.append(unknown(f"intents.{name}", "intent", name, intents))
            continue
        # One that the plugin no longer has is no problem: an upgrade must not break a version.
        left_out = set(map(_folded, table.without))
        kept = [example for example in intent.examples if _folded(example) not in left_out]
        if not (examples := tuple(dict.fromkeys([*kept, *table.examples]))):
            fix = "Keep or add some. To stop offering it, turn it off."
            problems.append(Problem(f"intents.{name}.without", "no example is left", fix))
        intents[name] = replace(intent, examples=examples, enabled=table.enabled)
    return replace(service, intents=intents)


def with_asides(
    service: CheckedService, tables: Mapping[str, AsideSettings], problems: list[Problem]
) -> CheckedService:
    intents, lines = dict(service.intents), dict(service.lines)
    for name, table in tables.items():
        place = f"asides.{name}"
        problems += problems_in_name(place, name, name in (*RESERVED, *service.intents))
        problems += missing(place, label=table.label, answer=table.answer, examples=table.examples)
        problems += problems_in_template(table.answer, f"{place}.answer", service.facts)
        lines[f"aside.{name}"] = table.answer
        intents[name] = Intent(
            name,
            table.label,
            description=f"Asks about: {table.label}",
            examples=tuple(dict.fromkeys(table.examples)),
            procedure=[Say(f"aside.{name}")],
            aside=True,
            enabled=table.enabled,
        )
    return replace(service, intents=intents, lines=lines)


def problems_in_name(place: str, name: str, taken: bool = False) -> Iterator[Problem]:
    if not re.fullmatch("[a-z0-9][a-z0-9_-]{0,39}", name):
        fix = "Use up to 40 of a-z, 0-9, hyphens and underscores."
        yield Problem(place, "the name will not do", fix)
    elif taken:
        yield Problem(place, "the name is taken", "Rename it.")


def missing(place: str, **values: object) -> list[Problem]:
    keys = [key for key, value in values.items() if not value]
    return [Problem(f"{place}.{key}", "it is missing", "Add it.") for key in keys]


def _folded(example: str) -> str:
    return " ".join(example.casefold().split())
