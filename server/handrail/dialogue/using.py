"""The steps that use tools: collect what they need, then read back or call."""

from collections.abc import Iterable, Sequence

from handrail.dialogue import events as e
from handrail.dialogue.asking import collect, first_filled, gather
from handrail.dialogue.calling import ALLOWED, start
from handrail.dialogue.phrasing import capitalised
from handrail.dialogue.read_backs import read_back
from handrail.dialogue.turn import Reads, Turn
from handrail.dialogue.values import label_of
from handrail.dialogue.verifying import prove
from handrail.service.cards import Card
from handrail.service.slots import base_name
from handrail.service.steps import Together, Use, needs_left, slot_for
from handrail.service.tools import AnyOf, Need, slots_in

LEANED_TO = "leaned-to"
"""Marks a change that a reader was unsure of, which `authorize` must allow before it is offered."""


def use(turn: Turn, step: Use, path: str, used: Sequence[str]) -> Reads[e.StepOutcome | None]:
    tool, needs = turn.service.tool(step.tool), _needs(turn, step)
    if tool.skip_if_missing:
        yield from gather(turn, needs)
        if not turn.request.doubts and not all(first_filled(turn, need) for need in needs):
            return turn.end_step(path, "skipped", (*used, *slots_in(needs)))
    if _left_to_staff(turn, [step]):
        return None
    if not ((yield from prove(turn, [tool], path)) and (yield from collect(turn, needs))):
        return None
    call = _call(turn, step, path, used)
    if not (tool.changes or tool.confirm):
        start(turn, call)
    elif (
        tool.changes
        and turn.outcome(f"{path}.{LEANED_TO}")
        and not turn.outcome(f"{path}.{ALLOWED}")
    ):
        start(turn, call, probe=True)
    else:
        read_back(turn, [call], [_card(turn, step)])
    return None


def use_together(
    turn: Turn, step: Together, path: str, used: Sequence[str]
) -> Reads[e.StepOutcome | None]:
    changes = {f"{path}.{index}": change for index, change in enumerate(step.changes)}
    if step.only:
        wanted = step.only(turn.known())
        changes = {branch: change for branch, change in changes.items() if change.tool in wanted}
    if not changes:
        return turn.end_step(path, "skipped", used)
    left = {branch: change for branch, change in changes.items() if not turn.outcome(branch)}
    if not left:
        return turn.outcome(next(reversed(changes)))
    if _left_to_staff(turn, left.values()):
        return None
    if not (yield from prove(turn, [turn.service.tools[c.tool] for c in left.values()], path)):
        return None
    needs = [need for change in left.values() for need in _needs(turn, change)]
    if (yield from collect(turn, list(dict.fromkeys(needs)))):
        calls = [_call(turn, change, branch, used) for branch, change in left.items()]
        read_back(turn, calls, [_card(turn, change) for change in left.values()])
    return None


def _left_to_staff(turn: Turn, steps: Iterable[Use]) -> bool:
    if off := [step.tool for step in steps if step.tool in turn.service.tools_off]:
        turn.hand_off("out_of_scope", f"The store has turned off the tool {', '.join(off)}.")
    return bool(off)


def _needs(turn: Turn, step: Use) -> list[Need]:
    return [
        AnyOf(*(slot_for(step, name) for name in need.slots))
        if isinstance(need, AnyOf)
        else slot_for(step, need)
        for need in needs_left(step, turn.service.tool(step.tool))
    ]


def _values(turn: Turn, step: Use) -> dict[str, e.Value]:
    """By the slot that holds each."""
    filled = filter(None, (first_filled(turn, need) for need in _needs(turn, step)))
    fixed = {
        name: e.Value(value=value, label=label_of(turn, name, value))
        for name, value in step.values.items()
    }
    return {name: turn.view.values[name] for name in filled} | fixed


def _call(turn: Turn, step: Use, path: str, used: Sequence[str]) -> e.Change:
    held = _values(turn, step)
    values = {base_name(name): each.value for name, each in held.items()}
    return e.Change(step=path, tool=step.tool, values=values, used=(*used, *held))


def _card(turn: Turn, step: Use) -> Card:
    held, tool = _values(turn, step), turn.service.tools[step.tool]
    labels = {base_name(name): each.label for name, each in held.items()}
    if tool.read_back:
        title = turn.line(tool.read_back, **labels)
    else:
        title = turn.line("read-back", what=tool.name.replace("-", " ").replace("_", " "))
    rows: list[tuple[str, str]] = []
    for name, each in held.items():
        slot = turn.service.slots[name]
        if slot.menu:
            rows += slot.menu.rows(turn.request.drafts[name].records, turn.service.locale)
        else:
            rows.append((capitalised(slot.label), each.label))
    return Card(title=title, rows=tuple(rows))
