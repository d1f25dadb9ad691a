"""The repeat step's own questions: what the order lacks, what else, and whether it is right."""

from collections.abc import Sequence
from dataclasses import replace

from handrail.dialogue import events as e
from handrail.dialogue.ordering import drafts
from handrail.dialogue.ordering.editing import Editor
from handrail.dialogue.ordering.things import Thing, Wish
from handrail.dialogue.ordering.tokens import Sense
from handrail.dialogue.ordering.understanding import Understood, understand
from handrail.dialogue.phrasing import capitalised
from handrail.dialogue.turn import Reads, Turn
from handrail.service.menus import in_words, kinds_lacking
from handrail.service.steps import Repeat

DONE = "done"


def take_stock(turn: Turn, step: Repeat) -> Reads[bool]:
    """Bring the records up to date as the step is reached. True if there are any."""
    drafts.drop_the_withdrawn(turn, step)
    menu, draft = drafts.menu_of(turn, step), drafts.draft_of(turn, step)
    if step.slot not in turn.request.drafts:
        typed = [message.text for message in turn.request.messages if not message.press]
        parsed = drafts.parse_for(turn, step, "\n".join(typed))
        # Of the request itself, "I'd like to order", there is nothing to leave out.
        strays = [stray for stray in parsed.strays if stray.asked_for or parsed.phrases]
        result = Understood(Editor(menu, [], 0))
        if parsed.phrases or strays:
            result = yield from understand(turn, menu, draft, replace(parsed, strays=strays))
        drafts.take(turn, step, result)
    elif e.ValueCleared(slot=step.slot, rejected=True) in turn.events:
        drafts.save(turn, step, replace(draft, done=False))
        return False  # A tool has just refused them, so they wait for an edit.
    drafts.fill_slots(turn, step)
    return bool(drafts.draft_of(turn, step).records)


def ask_or_end(turn: Turn, step: Repeat, path: str, used: Sequence[str]) -> e.StepOutcome | None:
    menu, draft = drafts.menu_of(turn, step), drafts.draft_of(turn, step)

    def ask(action: e.Action, text: str, choices: tuple[e.Choice, ...] = ()) -> None:
        turn.emit(e.Asked(action=action, text=text, choices=choices, slots=(step.slot,), step=path))

    if lacking := next((record for record in draft.records if kinds_lacking(menu, record)), None):
        kind = kinds_lacking(menu, lacking)[0]
        item = in_words(menu, lacking).removeprefix("1 \u00d7 ")
        names = [modifier.name for modifier in kind.modifiers]
        choices = tuple(e.Choice(value=name, label=capitalised(name)) for name in names)
        ask("repeat-ask", turn.line("repeat.lacks", kind=kind.name, item=item), choices)
    elif not draft.records:
        own_line = f"ask.{step.slot}"
        ask("repeat-ask", turn.line(own_line if own_line in turn.service.lines else "repeat.first"))
    elif not draft.done:
        ask("repeat-ask", turn.line("repeat.more"), turn.buttons(**{DONE: "thats-all"}))
    elif draft.in_doubt:
        drafts.show(turn, step, draft.records)
        ask("repeat-check", turn.line("repeat.check"), turn.buttons(yes="yes", no="no"))
    else:
        return turn.end_step(path, "done", (*used, step.slot))
    return None


def answer(turn: Turn, step: Repeat, asked: e.Asked, value: str) -> None:
    """Take one of the question's own choices."""
    menu, draft = drafts.menu_of(turn, step), drafts.draft_of(turn, step)
    lacking = [at for at, record in enumerate(draft.records) if kinds_lacking(menu, record)]
    if asked.action == "repeat-check":
        drafts.save(turn, step, replace(draft, done=value == "yes", in_doubt=False))
        if value != "yes":
            text, choices = turn.line("repeat.what-to-change"), turn.buttons(**{DONE: "thats-all"})
            turn.emit(e.Asked(action="repeat-ask", text=text, choices=choices, slots=asked.slots))
    elif lacking:
        editor = Editor(menu, list(draft.records), draft.focus)
        kind = kinds_lacking(menu, draft.records[lacking[0]])[0]
        editor.change(lacking[0], Thing(wishes=[Wish((Sense(kind.name, value),))]))
        drafts.take(turn, step, Understood(editor))
    elif value == DONE:
        drafts.save(turn, step, replace(draft, done=True))
