"""Builds a version on the connections of the store that is being served."""

from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import tomlkit

from handrail.desk.plugins import load_plugin
from handrail.desk.settings import StoreSettings, read_settings
from handrail.desk.stores import SETTINGS_FILE, Store, load_store
from handrail.service.problems import DefinitionError
from handrail.service.shop import BackEndError
from handrail.service.tools import Call, Tool, Verdict

CONNECTIONS = ("currency", "mode", "email", "alerts", "api")
"""With the back ends' tables and `identity.secret_env`, these always come from the file, so no
rollback can undo a move or bring back a retired secret."""
_LEVELS = ("anyone", "claimed", "verified")


def with_connections(text: str, file_text: str) -> str:
    version, file = tomlkit.parse(text), tomlkit.parse(file_text)
    _take(version, file, CONNECTIONS)
    identity = file.get("identity", {})
    if "secret_env" in identity:
        version.setdefault("identity", {})
    _take(version.get("identity", {}), identity, ["secret_env"])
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


def build(base: Store, text: str, data: Path) -> Store:
    """Slow, so not for the event loop. Raises `DefinitionError` or `ReaderError`."""
    if text == base.text:
        return base
    text = with_connections(text, base.text)
    old, new = base.settings, read_settings(base.folder / SETTINGS_FILE, [], text)
    reader = base.reader if read_alike(old, new) else None
    model = base.service.model if old.model == new.model else None
    store = load_store(base.folder, data, reader, model, text=text, back_ends=base.back_ends)
    # A made-up shop draws a new secret each time that it is loaded.
    store = replace(store, id=base.id, library=base.library, token_secret=base.token_secret)
    store.prepare_reader()
    return store


def read_alike(old: StoreSettings, new: StoreSettings) -> bool:
    """Whether one reader can serve both. Any but the local one may have kept its gates."""
    same = (old.reader, old.readers) == (new.reader, new.readers)
    return same and (new.reader == "local" or old.gates == new.gates)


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
        return replace(tool, authorize=_switched_off) if tool.changes or tool.writes else tool
    if tool.changes:
        # It may work its amount out from settings, and only the live ones have been authorized.
        tool = replace(tool, run=live.run, recover=live.recover)
    return replace(
        tool,
        authorize=live.authorize,
        identity=max(tool.identity, live.identity, key=_LEVELS.index),
        acts_as_user=tool.acts_as_user or live.acts_as_user,
    )


def _switched_off(call: Call) -> Verdict:
    raise BackEndError("The live version does not have this tool, so nothing was changed.")
