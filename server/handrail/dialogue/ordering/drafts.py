"""Keeps the order so far: in the log, in its slot, and on a card for the customer."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import JsonValue

from handrail.dialogue import events as e
from handrail.dialogue import values
from handrail.dialogue.ordering.parsing import Parsed, parse
from handrail.dialogue.ordering.understanding import Understood
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import Draft
from handrail.service.cards import Card
from handrail.service.menus import Menu, MenuRecord, in_words, is_listed, kinds_lacking
from handrail.service.steps import Repeat

MOST_NOTICES = 5
SHORTEST_VALUE = 5
"""Characters. Another slot's candidate that is shorter may as well be a quantity."""


def menu_of(turn: Turn, step: Repeat) -> Menu:
    menu = turn.service.slots[step.slot].menu
    assert menu, "the checks refuse a repeat step without a menu"
    return menu


def draft_of(turn: Turn, step: Repeat) -> Draft:
    return turn.view.request.drafts.get(step.slot, Draft()) if turn.view.request else Draft()


def parse_for(turn: Turn, step: Repeat, text: str) -> Parsed:
    for candidate in turn.view.candidates:
        if len(candidate.typed) >= SHORTEST_VALUE and turn.service.slots[candidate.slot].pattern:
            text = text.replace(candidate.typed, ";")
    return parse(menu_of(turn, step), text, bool(draft_of(turn, step).records))


def save(turn: Turn, step: Repeat, draft: Draft, *, undid: bool = False) -> None:
    turn.emit(
        e.RecordsEdited(
            slot=step.slot,
            records=draft.records,
            focus=draft.focus,
            done=draft.done and bool(draft.records),
            in_doubt=draft.in_doubt and bool(draft.records),
            undid=undid,
        )
    )
    fill_slots(turn, step)


def drop_the_withdrawn(turn: Turn, step: Repeat) -> None:
    """The menu may have changed since the last message."""
    menu, draft = menu_of(turn, step), draft_of(turn, step)
    if withdrawn := [record for record in draft.records if not is_listed(menu, record)]:
        for record in withdrawn:
            turn.say(
                "repeat.not-on-menu", words=" ".join(map(str, [*record.modifiers, record.item]))
            )
        kept = tuple(each for each in draft.records if is_listed(menu, each))
        save(turn, step, replace(draft, records=kept, focus=0, in_doubt=True))


def fill_slots(turn: Turn, step: Repeat) -> None:
    """Price the records. Whatever rested on the old ones is undone, a read-back included."""
    menu, records = menu_of(turn, step), draft_of(turn, step).records
    plain: JsonValue = [record.model_dump(mode="json") for record in records]
    label = "; ".join(in_words(menu, each) for each in records) or "-"
    total = menu.total(records)
    priced = e.Value(value=str(total), label=total.format(turn.service.locale))
    for slot, value in ((step.slot, e.Value(value=plain, label=label)), (step.total, priced)):
        held = turn.view.values.get(slot or "")
        if slot and (held.value != value.value if held else records):
            values.put(turn, slot, value, "typed" if slot == step.slot else "tool")


def take(turn: Turn, step: Repeat, result: Understood, *, at_read_back: bool = False) -> None:
    """Keep what was understood, and tell the customer what was not."""
    draft, editor = draft_of(turn, step), result.editor
    records = tuple(editor.records)
    for line, named in editor.notices[:MOST_NOTICES]:
        turn.say(line, **named)
    if len(editor.notices) > MOST_NOTICES:
        turn.say("repeat.more-left")
    left_out = any(line != "repeat.started-over" for line, _ in editor.notices)
    # A doubt is dropped with the records that it was about, and a read-back settles it anyway.
    doubted = draft.in_doubt and "start-over" not in result.commands
    new = replace(
        draft,
        records=records,
        focus=editor.focus,
        done=(draft.done and "start-over" not in result.commands) or "done" in result.commands,
        in_doubt=(doubted or left_out or result.guessed) and not at_read_back,
    )
    save(turn, step, new, undid=result.undid)
    to_be_read_back = at_read_back or (new.done and new.in_doubt)
    complete = not any(kinds_lacking(editor.menu, each) for each in records)
    if records and not (to_be_read_back and complete):
        if records != draft.records or "show" in result.commands:
            show(turn, step, records)
    elif not records and (draft.records or "show" in result.commands) and not editor.notices:
        turn.say("repeat.empty")


def show(turn: Turn, step: Repeat, records: Sequence[MenuRecord]) -> None:
    menu, locale = menu_of(turn, step), turn.service.locale
    card = Card(
        title=turn.line("repeat.so-far"),
        badge=menu.total(records).format(locale),
        rows=tuple(menu.rows(records, locale)),
    )
    turn.emit(e.AgentSaid(card=card))
