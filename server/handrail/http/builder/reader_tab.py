"""The fields for the reader and the model. A key is named here, and its value never read out."""

import os
import re

from handrail.desk.plugins import load_plugin
from handrail.desk.versions.differences import Flat
from handrail.http.builder.fields import Control, Field, Section

READERS = {
    "local": "Local: on this server, free",
    "cascade": "Cascade: local first, hosted when unsure",
    "claude": "Claude",
    "jev": "Jev",
}
HOSTED: list[tuple[str, str, Control, str]] = [
    ("model", "Model", "text", ""),
    ("effort", "Effort", "one", "More is slower and costs more."),
    ("daily_cap", "Most to spend in a day", "money", "In US dollars."),
    ("timeout", "Seconds to wait for an answer", "number", ""),
    ("input_price", "Price of a million tokens in", "money", "For a model with no known price."),
    ("output_price", "Price of a million tokens out", "money", ""),
]
EFFORTS = {name: name.capitalize() for name in ("low", "medium", "high", "default")}


def sections(values: Flat) -> list[Section]:
    chosen = str(values.get(("reader",), "local"))
    choices = READERS | {chosen: READERS.get(chosen, chosen)}
    inner = {name: label for name, label in READERS.items() if name != "cascade"}
    at = "readers", "cascade"
    cascade = [
        Field((*at, "first"), "Reads first", "one", default="local", choices=inner),
        Field((*at, "second"), "Reads when unsure", "one", default="claude", choices=inner),
        Field((*at, "timeout"), "Seconds to wait for the second", "number", default=5),
    ]
    model = [Field(("model",), "Use a model", "table")]
    if values.get(("model", "provider"), "claude") == "claude":
        model += _hosted(("model",), values)
    return [
        Section(
            "Reader",
            [Field(("reader",), "Reader", "one", default="local", choices=choices)],
            "It works out what the customer means. It never writes a reply.",
        ),
        Section("Cascade", cascade, folded=True),
        Section("Claude", _hosted(("readers", "claude"), values), folded=True),
        Section("Jev", _hosted(("readers", "jev"), values), folded=True),
        Section("Model", model, "For the copilot and teams. Only staff read what it writes."),
    ]


def missing_keys(values: Flat) -> list[str]:
    """A sentence for each key that the draft would use, and the server lacks."""
    readers = [values.get(("reader",), "local")]
    if readers == ["cascade"]:
        usual = {"first": "local", "second": "claude"}
        readers = [values.get(("readers", "cascade", at), name) for at, name in usual.items()]
    used: dict[tuple[str, ...], str] = {
        ("readers", name): f"the {name} reader cannot start"
        for name in readers
        if name in ("claude", "jev")
    }
    if ("model",) in values and values.get(("model", "provider"), "claude") == "claude":
        used["model",] = "the copilot and teams will not work"
    names = {at: str(values.get((*at, "key_env"), _defaults(at)["key_env"])) for at in used}
    return [
        f"{_named(name)} is not set on the server, so {used[at]}."
        for at, name in names.items()
        if not _is_set(name)
    ]


def _hosted(at: tuple[str, ...], values: Flat) -> list[Field]:
    defaults = _defaults(at)
    usual = str(defaults["key_env"])
    # Only this provider's own keys are offered, so that no other secret can be sent to it.
    names = [usual, *sorted(name for name in os.environ if name.startswith(usual))]
    names.append(str(values.get((*at, "key_env"), usual)))
    choices = {
        name: f"{name} ({'set' if _is_set(name) else 'not set'})"
        for name in names
        if _named(name) == name
    }
    hint = "The name of a variable on the server. Whoever runs the server sets it."
    key = Field((*at, "key_env"), "API key", "secret", hint, default=usual, choices=choices)
    return [key] + [
        Field(
            (*at, name),
            label,
            control,
            hint,
            default=defaults[name],
            choices=EFFORTS if control == "one" else {},
        )
        for name, label, control, hint in HOSTED
        if name in defaults
    ]


def _defaults(at: tuple[str, ...]) -> dict[str, object]:
    provider = load_plugin("claude").model if at == ("model",) else load_plugin(at[1]).reader
    assert provider
    return {name: field.default for name, field in provider.settings.model_fields.items()}


def _named(name: str) -> str:
    """What is not plainly a name may be the key itself, pasted in."""
    return name if re.fullmatch("[A-Z_][A-Z0-9_]*", name) else "The key's variable"


def _is_set(name: str) -> bool:
    return bool(os.environ.get(name, "").strip())
