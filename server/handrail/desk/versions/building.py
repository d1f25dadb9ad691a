"""Builds a version on the connections of the store that is being served."""

from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from handrail.desk.plugins import load_plugin
from handrail.desk.settings import read_settings
from handrail.desk.stores import SETTINGS_FILE, Store, load_store
from handrail.service.problems import DefinitionError
from handrail.service.shop import BackEndError
from handrail.service.tools import Call, Tool, Verdict

CONNECTIONS = ("currency", "mode", "email", "alerts", "api")
"""With the back ends' tables, these always come from the file, so no rollback can undo a move."""
_LEVELS = ("anyone", "claimed", "verified")


def with_connections(text: str, file_text: str) -> str:
    version, file = tomlkit.parse(text), tomlkit.parse(file_text)
    _take(version, file, CONNECTIONS)
    if "plugins" in version:
        plugins: Any = version["plugins"]
        _take(plugins, file.get("plugins", {}), [*_back_ends(version), *_back_ends(file)])
    return tomlkit.dumps(version)


def _back_ends(table: Mapping[str, Any]) -> Iterator[str]:
    for name in table.get("plugins", ()):
        with suppress(DefinitionError):  # Building the store reports it.
            if load_plugin(name).back_end:
                yield name


def _take(
    into: MutableMapping[str, Any], source: Mapping[str, Any], keys: tuple[str, ...] | list[str]
) -> None:
    for key in keys:
        if key not in source:
            into.pop(key, None)
        elif into.get(key) != source[key]:
            into[key] = source[key]


def build(base: Store, text: str, data: Path | None) -> Store:
    """Slow, so not for the event loop. Without `data`, it is one to rehearse on.

    Raises `DefinitionError` or `ReaderError`.
    """
    if data and text == base.text:
        return base
    text = with_connections(text, base.text)
    back_ends = base.back_ends if data else None
    old, new = base.settings, read_settings(base.folder / SETTINGS_FILE, [], text)
    reader = base.reader if (old.reader, old.readers) == (new.reader, new.readers) else None
    model = base.service.model if old.model == new.model else None
    store = load_store(base.folder, data, reader, model, text=text, back_ends=back_ends)
    store = replace(store, library=base.library)
    store.prepare_reader()
    return replace(store, id=base.id)


def under_limits_of(live: Store, store: Store) -> Store:
    """A chat keeps the wording and procedures that it began with, and never their limits."""
    if store.version == live.version:
        return store
    tools = {
        name: _limited(tool, live.service.tools.get(name))
        for name, tool in store.service.tools.items()
    }
    return replace(store, service=replace(store.service, tools=tools), live=live)


def _limited(tool: Tool, live: Tool | None) -> Tool:
    if live is None:
        return replace(tool, authorize=_switched_off) if tool.changes else tool
    return replace(
        tool,
        authorize=live.authorize,
        identity=max(tool.identity, live.identity, key=_LEVELS.index),
        acts_as_user=tool.acts_as_user or live.acts_as_user,
    )


def _switched_off(call: Call) -> Verdict:
    raise BackEndError("The live version does not have this tool, so nothing was changed.")
