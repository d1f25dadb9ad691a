"""The `{{variables}}` of saved replies."""

import re
from collections.abc import Mapping

from handrail.desk.refusals import Refused

VARIABLE = re.compile(r"\{\{ {0,9}([^\W\d][\w ./-]{0,60})\}\}")


def fill(text: str, values: Mapping[str, str]) -> str:
    """A variable with no value is left as it is, for staff to fill in."""
    known = {_key(name): value for name, value in values.items()}
    return VARIABLE.sub(lambda found: known.get(_key(found[1])) or found[0], text)


def check_filled(text: str) -> None:
    if found := VARIABLE.search(text):
        raise Refused(f"Fill in {found[0]} before you send this.")


def _key(name: str) -> str:
    return re.sub(r"[ _-]+", "_", name.strip().lower())
