"""Says in plain words how a draft differs from a version."""

from dataclasses import dataclass
from typing import Any

from handrail.desk.versions.differences import differences
from handrail.http.builder.draft import Draft
from handrail.http.builder.fields import Field

NOUNS = {"asides": "Aside", "teams": "Team", "plugins": "Plugin", "specialists": "Specialist"}


@dataclass(frozen=True)
class Change:
    what: str
    removed: list[str]
    added: list[str]
    field: str = ""


def changes_since(text: str, draft: Draft) -> list[Change]:
    changes, found = [], differences(text, draft.agent.draft)
    for key, (old, new) in found.items():
        if field := draft.fields.get(".".join(key)):
            before, after = _in_words(field, old), _in_words(field, new)
            removed = [each for each in before if each not in after]
            added = [each for each in after if each not in before]
            if before != after:
                what = draft.label_of(field) + ("" if removed or added else " (in a new order)")
                changes.append(Change(what, removed, added, field.id))
        elif len(key) > 1 and key[-2] in NOUNS and True in (old, new):
            what = f"{NOUNS[key[-2]]} “{key[-1]}” is {'new' if new else 'removed'}"
            changes.append(Change(what, [], []))
        elif new is not None or not any(key[:end] in found for end in range(1, len(key))):
            # It came from store.toml, where a secret may have been pasted in place of its name.
            was, now = ([str(x)] if isinstance(x, int | float) else [] for x in (old, new))
            changes.append(Change(f"{'.'.join(key)} differs (set in store.toml)", was, now))
    return changes


def _in_words(field: Field, value: Any) -> list[str]:
    text = field.show(value)
    if field.control in ("switch", "table"):
        return ["On" if text else "Off"]
    entries = text.split("\n") if field.control in ("list", "several") else [text]
    return [field.choices.get(each, each) for each in entries if each]
