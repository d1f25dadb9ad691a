"""Measures whether the agent gets a whole order right from one message."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.fold import fold
from handrail.dialogue.view import View
from handrail.measuring.asking import over_cases, say
from handrail.measuring.catalogues import Wanted, read_menu, read_parse
from handrail.measuring.report import Figure, Report
from handrail.measuring.rows import read_rows
from handrail.service.problems import DefinitionError, Problem
from handrail.service.steps import Repeat, walk


def measure(store: Store, catalogues: Path, files: Sequence[Path]) -> Report:
    """The store's own menu gives way to the catalogues. All else is as in its chats."""
    intent, step = _repeat_step(store)
    menu = read_menu(catalogues, store.settings.currency)
    slots = {**store.service.slots, step.slot: replace(store.service.slots[step.slot], menu=menu)}
    store = replace(store, service=replace(store.service, slots=slots))
    cases = [
        case
        for file in files
        for case in read_rows(file, ("text", "exr"), lambda r: (r.text, read_parse(r.cell("exr"))))
    ]
    store.prepare_reader()
    asked = e.Asked(action="repeat-ask", text="What would you like?", slots=(step.slot,))
    view = fold(
        [e.RequestStarted(intent=intent), e.RecordsEdited(slot=step.slot, records=()), asked]
    )
    taken = over_cases([text for text, _ in cases], partial(_take, store, view))
    right = [order == wanted for (_, wanted), (order, _) in zip(cases, taken, strict=True)]
    warned = [doubted for _, doubted in taken]
    gate = store.service.gates.repeat
    return Report(
        title=f"Orders: {len(cases):,} messages, with the repeat gate at {gate:g}",
        figures=[
            Figure.of("right", "Whole order exactly right", right),
            Figure.of("right_odd", "Right, of the odd-numbered rows", right[0::2]),
            Figure.of("right_even", "Right, of the even-numbered rows", right[1::2]),
            Figure.of("doubted", "The agent voiced a doubt", warned),
            Figure.of(
                "wrong_doubted",
                "Of the wrong ones, it voiced a doubt",
                (doubt for doubt, ok in zip(warned, right, strict=True) if not ok),
            ),
        ],
        predictions=[
            {"order": order, "right": ok, "doubted": doubted}
            for (order, doubted), ok in zip(taken, right, strict=True)
        ],
    )


def _repeat_step(store: Store) -> tuple[str, Repeat]:
    for intent in store.service.intents.values():
        for step in walk(intent.procedure):
            if isinstance(step, Repeat):
                return intent.name, step
    raise DefinitionError([Problem(store.id, "it takes no orders", "Name a store with a menu.")])


async def _take(store: Store, view: View, text: str) -> tuple[list[Wanted], bool]:
    """A message that ends in a handoff, or drops the request, has ordered nothing."""
    events = await say(store, view, text)
    edits = [event for event in events if isinstance(event, e.RecordsEdited)]
    if not edits or any(isinstance(event, e.HandedOff | e.RequestEnded) for event in events):
        return [], True
    order = [(r.item, r.quantity, tuple(sorted(map(str, r.modifiers)))) for r in edits[-1].records]
    return sorted(order), edits[-1].in_doubt
