"""Plays a test conversation to the live version and to the draft, each on its own sandbox."""

import asyncio

from handrail.desk.plugins import load_plugin
from handrail.desk.rehearsal import Rehearsal
from handrail.desk.scripts.reading import Script
from handrail.desk.stores import Store
from handrail.desk.versions.preview_shop import on_sandbox
from handrail.desk.versions.replay_answers import Comparison, answer_in
from handrail.dialogue import events as e
from handrail.service.agents.models import NoModel


def reaches_outside(store: Store) -> list[str]:
    """The services that do not promise to stay on the sandbox. Their look-ups would be real."""
    plugins = map(load_plugin, store.settings.plugins)
    return [each.name for each in plugins if each.service and not each.service.rehearses]


async def replay_script(live: Store, draft: Store, script: Script) -> Comparison:
    # No model, since two runs of one would differ whatever the draft says.
    before = Rehearsal(await asyncio.to_thread(on_sandbox, live, NoModel()))
    after = Rehearsal(await asyncio.to_thread(on_sandbox, draft, NoModel()))
    found, by_step = Comparison(script.title), live.service.shapes == draft.service.shapes
    found.add(0, "", answer_in(before.log), answer_in(after.log), by_step=by_step)
    for number, move in enumerate(script.moves, 1):
        if found.turning:
            break
        # A button's label presses it, whatever the draft calls that button.
        labels = {choice["label"].casefold(): choice["value"] for choice in before.last.choices}
        button = labels.get(move.text.casefold())
        old, new = await _say(before, move.text, button), await _say(after, move.text, button)
        found.add(number, move.text, answer_in(old), answer_in(new), by_step=by_step)
    return found


async def _say(chat: Rehearsal, text: str, button: str | None) -> list[e.Event]:
    seen, pending = chat.view.seq, chat.view.pending
    press = e.Press(question=pending.seq, value=button) if pending and button else None
    await chat.receive(e.CustomerSaid(text=text, client_id=str(seen), seen=seen, press=press))
    return chat.log[seen:]
