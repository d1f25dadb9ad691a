"""Finds what is wrong with a draft, quickly: it connects to nothing and no reader learns."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace

import tomlkit

from handrail.desk.stores import SETTINGS_FILE, Store, load_store
from handrail.desk.versions.building import with_connections
from handrail.service.problems import DefinitionError, Problem

_UNTUNED = ("name", "locale", "plugins", "persona", "identity", "behaviour", "knowledge", "memory")


def problems_in(base: Store, text: str) -> Sequence[Problem]:
    """`base` is the store as built from its file. A place is a key, where one is at fault."""
    try:
        load_store(
            base.folder, None, text=with_connections(text, base.text), back_ends=base.back_ends
        )
    except DefinitionError as error:
        file = f"{base.folder / SETTINGS_FILE}: "
        return [replace(each, place=each.place.removeprefix(file)) for each in error.problems]
    return []


def untuned(base: Store, text: str) -> Store:
    """With all that its plugins supply, in their own words. For an invalid text, the file's."""

    def load(text: str) -> Store:
        kept = {key: value for key, value in tomllib.loads(text).items() if key in _UNTUNED}
        text = with_connections(tomlkit.dumps(kept), base.text)
        return load_store(base.folder, None, base.reader, text=text, back_ends=base.back_ends)

    try:
        return load(text)
    except DefinitionError:
        return load(base.text)
