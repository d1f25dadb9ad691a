"""A back end's questions and its commented table, both made from its pydantic settings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from textwrap import wrap
from typing import Any, get_origin

import click
from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

from handrail.cli.interview import Interview, as_typed, listed, setting
from handrail.cli.scaffolds import as_toml
from handrail.desk.config.parsing import parse_table
from handrail.desk.plugins import Plugin, installed, load_plugin
from handrail.service.problems import DefinitionError, Problem, unknown


def choose_back_ends(interview: Interview, given: Sequence[str]) -> list[Plugin]:
    if interview.asks and not given:
        click.echo("These back ends are installed:")
        for plugin in _on_offer():
            click.echo(f"  {plugin.name:<14}{plugin.summary}")
    question = "Which holds your orders? If another pays the refunds, name it second"
    if not (given or interview.asks):
        question = f"Use one of: {', '.join(plugin.name for plugin in _on_offer())}."
    return interview.get("--back-end", ",".join(given) or None, question, _back_ends)


def back_end_tables(
    interview: Interview, plugins: Sequence[Plugin], pairs: Sequence[str]
) -> tuple[list[list[str]], list[str]]:
    """The lines of each one's table, and the hosts that their links lead to."""
    given = dict(_assignment(pair, plugins) for pair in pairs)
    tables: list[list[str]] = []
    hosts: list[str] = []
    for plugin in plugins:
        model, values = _model(plugin), {}
        for key, field in model.model_fields.items():
            typed = given.get(f"{plugin.name}.{key}")
            if typed is not None or _is_worth_asking(key, field):
                flag = f"--set {plugin.name}.{key}=VALUE"
                default = None if field.is_required() else ""
                parse = setting(model, key) if field.is_required() else _optional(model, key)
                values[key] = interview.get(flag, typed, _question(key, field), parse, default)
        problems: list[Problem] = []
        table = {key: value for key, value in values.items() if value is not None}
        settings = parse_table(model, table, f"plugins.{plugin.name}.", problems)
        if problems:
            raise DefinitionError(problems)
        tables.append(list(_lines(plugin, settings.model_dump(mode="json"), table)))
        hosts += plugin.back_end.link_hosts(settings) if plugin.back_end else ()
    return tables, hosts


def _on_offer() -> Iterator[Plugin]:
    for name in installed():
        with suppress(DefinitionError):
            if (plugin := load_plugin(name)).back_end and not plugin.service:
                yield plugin


def _back_ends(typed: str) -> list[Plugin]:
    known = {name.lower(): name for name in installed()}
    plugins = []
    for name in dict.fromkeys(listed(typed.lower()) or [""]):
        if name not in known or not (plugin := load_plugin(known[name], "--back-end")).back_end:
            fix = unknown("", "back end", name, [each.name for each in _on_offer()]).fix
            raise ValueError(f"There is no back end {name!r}. {fix}")
        plugins.append(plugin)
    return plugins


def _model(plugin: Plugin) -> type[BaseModel]:
    assert plugin.back_end
    return plugin.back_end.settings


def _assignment(pair: str, plugins: Sequence[Plugin]) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in pair.partition("="))
    known = [f"{plugin.name}.{each}" for plugin in plugins for each in _model(plugin).model_fields]
    meant = [each for each in known if key in (each, each.partition(".")[2])]
    if equals and len(meant) == 1:
        return meant[0], value
    choice = f"one of: {', '.join(meant or known)}" if known else "a setting, and it has none"
    raise click.BadParameter(f"Write KEY=VALUE, where KEY is {choice}.", param_hint="--set")


def _is_worth_asking(key: str, field: FieldInfo) -> bool:
    """A default stands, and so does the name of a variable. Tables are easier in the file."""
    if field.is_required():
        return True
    fits_a_line = get_origin(field.annotation) is not dict and not key.endswith("_env")
    return bool(field.description and fits_a_line and field.default in (None, "", []))


def _optional(model: type[BaseModel], key: str) -> Callable[[str], Any]:
    return lambda typed: setting(model, key)(typed) if typed else None


def _question(key: str, field: FieldInfo) -> str:
    notes = [f"such as {as_typed(example)}" for example in (field.examples or [])[:1]]
    notes += [] if field.is_required() else ["Enter to skip"]
    label = f"{key} ({'; '.join(notes)})" if notes else key
    return "\n".join([*wrap(field.description or "", 96), label])


def _lines(plugin: Plugin, values: dict[str, Any], chosen: dict[str, Any]) -> Iterator[str]:
    yield from _comment(plugin.summary)
    yield f"[plugins.{plugin.name}]"
    for key, field in _model(plugin).model_fields.items():
        yield from _comment(field.description or "")
        value = values.get(key, chosen.get(key))
        if key in chosen:
            yield f"{key} = {as_toml(value)}"
            continue
        if value in (None, "", [], {}):
            value = to_jsonable_python(field.examples[0]) if field.examples else value
        yield f"# {key} = {as_toml('' if value is None else value)}"


def _comment(text: str) -> list[str]:
    return wrap(text, 100, initial_indent="# ", subsequent_indent="# ")
