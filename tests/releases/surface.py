"""What today's code offers to programs: for each thing, what it has and what it requires."""

import dataclasses
import inspect
import re
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

import click
from pydantic import BaseModel

import handrail
import handrail.testing
from handrail.cli import main
from handrail.desk.stores import example_stores, load_store
from handrail.dialogue.events import Event
from handrail.http.app import create_app
from handrail.service import hooks
from support.settings_tables import settings_tables

PROMISES = Path(__file__).parents[2] / "docs" / "compatibility.md"
HANDED_TO_PLUGINS = (handrail.Work,)
"""Plugins implement every other protocol, so for those anything new is something required."""


def surface():
    parts = _python, _commands, _routes, _settings, _names_in_stores, _events, _migrations
    found = {}
    for thing, has, requires in (each for part in parts for each in part()):
        record = found.setdefault(thing, {"has": [], "requires": []})
        record["has"] += sorted(set(has) - set(record["has"]))
        record["requires"] += sorted(set(requires) - set(record["requires"]))
    return dict(sorted(found.items()))


def breaches(recorded, today):
    for thing, then in recorded.items():
        if now := today.get(thing):
            yield from (f"{thing} lost {x}" for x in then["has"] if x not in now["has"])
            yield from (
                f"{thing} now requires {x}" for x in now["requires"] if x not in then["requires"]
            )
        elif not _is_upcast(thing, today):
            yield f"{thing} is gone"


def _is_upcast(thing, today):
    """An event with a later version is judged by the release's archive instead."""
    old = re.match(r"(event \S+ v)(\d+)", thing)
    return old and any(f"{old[1]}{int(old[2]) + later}" in today for later in range(1, 100))


def _python():
    yield "hooks", [name for name in vars(hooks) if name.startswith("handrail_")], []
    for module in (handrail, handrail.testing):
        yield module.__name__, module.__all__, []
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(thing):
                yield from _class(path, thing)
            elif inspect.isfunction(thing):
                yield _signature(path, thing)
            elif get_args(thing):
                yield path, get_args(thing), []


def _class(path, kind):
    declared = {*vars(kind), *inspect.get_annotations(kind)} - {"model_config"}
    members = [name for name in declared if not name.startswith(("_", "test_"))]
    is_protocol = getattr(kind, "_is_protocol", False)
    theirs = is_protocol and kind not in HANDED_TO_PLUGINS
    values = [
        f"{name}={value}"
        for name, annotation in inspect.get_annotations(kind).items()
        for value in (get_args(annotation) if get_origin(annotation) is Literal else ())
    ]
    yield path, [*members, *values], members if theirs else []
    if not is_protocol and (inspect.isfunction(kind.__init__)):
        yield _signature(f"{path}()", kind)
    for name in members:
        if inspect.isroutine(
            method := getattr(kind, name, None)
        ) and name not in inspect.get_annotations(kind):
            yield _signature(f"{path}.{name}()", method, theirs)


def _signature(path, function, all_required=False):
    manner = "async" if inspect.iscoroutinefunction(function) else "sync"
    has, requires = [manner], []
    parameters = [x for x in inspect.signature(function).parameters.values() if x.name != "self"]
    for place, each in enumerate(parameters, 1):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            has.append("*" if each.kind == each.VAR_POSITIONAL else "**")
            continue
        if each.kind != each.KEYWORD_ONLY:
            has.append(f"{each.name} in place {place}")
        if each.kind != each.POSITIONAL_ONLY:
            has.append(f"{each.name}=")
        if all_required or each.default is each.empty:
            requires.append(each.name)
    return path, has, requires


def _commands(command=main, path="handrail"):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    has = [f"argument {place}" for place in range(1, len(arguments) + 1)]
    for each in command.params:
        if isinstance(each, click.Option):
            has += [
                name + ("" if each.is_flag else " VALUE")
                for name in (*each.opts, *each.secondary_opts)
            ]
        has += [f"{each.opts[0]} {choice}" for choice in getattr(each.type, "choices", ())]
    required = [each for each in command.params if each.required]
    requires = [
        f"argument {arguments.index(x) + 1}" if x in arguments else x.opts[0] for x in required
    ]
    yield f"command {path}", has, requires
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes():
    def plain(path):
        return re.sub(r"\{.*?\}|\b[A-Z]+\b", "*", path)

    promised = {plain(x) for x in re.findall(r"`(/[^`?#]*)", PROMISES.read_text("utf-8"))}
    for route in create_app(Path(), []).routes:
        if plain(route.path) in promised:
            yield f"route {plain(route.path)}", route.methods, []


def _settings():
    for heading, model in settings_tables():
        yield from _fields(f"settings {heading.strip('`')}", model)


def _names_in_stores():
    """A store.toml, a test chat or another plugin refers to these."""
    for example in example_stores():
        service = load_store(example, None, handrail.testing.ScriptedReader()).service
        for kind in ("lines", "intents", "slots", "tools"):
            yield kind, getattr(service, kind), []


def _events():
    for kind in get_args(Event):
        name, version = (kind.model_fields[each].default for each in ("kind", "version"))
        yield from _fields(f"event {name} v{version}", kind)


def _fields(path, model, within=()):
    """Of a pydantic model or a dataclass, and of those that it holds."""
    if issubclass(model, BaseModel):
        fields = {
            x.alias or name: (x.annotation, x.is_required())
            for name, x in model.model_fields.items()
        }
    else:
        hints, unset = get_type_hints(model), dataclasses.MISSING
        fields = {
            x.name: (hints[x.name], x.default is x.default_factory is unset)
            for x in dataclasses.fields(model)
        }
    has = list(fields)
    for name, (annotation, _) in fields.items():
        for part in _parts_of(annotation):
            if get_origin(part) is Literal:
                has += [f"{name}={value}" for value in get_args(part)]
            elif _has_fields(part) and part not in (*within, model):
                yield from _fields(f"{path}.{name}", part, (*within, model))
    yield path, has, [name for name, (_, required) in fields.items() if required]


def _parts_of(annotation):
    yield annotation
    for argument in get_args(annotation):
        yield from _parts_of(argument)


def _has_fields(part):
    # The opening hours' dataclasses are parsed from text, so their fields are not keys.
    ours = inspect.isclass(part) and part.__module__.startswith("handrail.service")
    return (inspect.isclass(part) and issubclass(part, BaseModel)) or (
        ours and dataclasses.is_dataclass(part)
    )


def _migrations():
    for file in (files("handrail.storage.migrations") / "versions").iterdir():
        if file.name.endswith(".py"):
            checksum = sha256(file.read_text("utf-8").encode()).hexdigest()
            yield f"migration {file.name}", [f"the checksum {checksum}"], []
