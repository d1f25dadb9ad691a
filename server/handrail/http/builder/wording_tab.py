"""The fields for everything that the agent says."""

from handrail.http.builder.fields import Field, Section, in_words
from handrail.service.identity import page_fact
from handrail.service.lines import STOCK_LINES, names_in
from handrail.service.services import CheckedService

FIRST = {"greeting": "Greeting", "cannot-help": "Fallback, when it does not understand"}


def first_lines(service: CheckedService) -> Section:
    fields = [_line(service, name, label) for name, label in FIRST.items()]
    return Section("First words", fields, _about_values(service))


def sections(service: CheckedService) -> list[Section]:
    """Grouped by what stands before the dot in their names, in the order of the alphabet."""
    groups: dict[str, list[Field]] = {}
    for name in service.lines:
        if name not in FIRST:
            group, dot, rest = name.partition(".")
            title = in_words(group) if dot else "General" if name in STOCK_LINES else "This store"
            groups.setdefault(title, []).append(_line(service, name, in_words(rest or name)))
    titles = sorted(groups, key=lambda title: (title != "General", title))
    folded = [Section(title, groups[title], folded=True) for title in titles]
    return [Section("Lines", [], _about_values(service)), *folded]


def _line(service: CheckedService, name: str, label: str) -> Field:
    own = names_in(service.lines[name]) - service.facts.keys()
    hint = f"It can use {_as_typed(own)}." if own else ""
    return Field(("lines", name), label, "prose", hint, default=service.lines[name])


def _about_values(service: CheckedService) -> str:
    return (
        f"Any line can use {_as_typed(set(service.facts))}. Each public key under Behaviour adds "
        f"one, as {_as_typed({page_fact('key')})}. Empty a line to get the usual wording back."
    )


def _as_typed(names: set[str] | frozenset[str]) -> str:
    return ", ".join("{{" + name + "}}" for name in sorted(names))
