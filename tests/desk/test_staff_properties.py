"""Whatever customers and staff do, in any order and at once, no change runs unasked."""

import asyncio
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from handrail import Result, Verdict
from handrail.desk.desk import open_desk
from handrail.desk.refusals import Refused
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Confirmed, Decided, Proposed
from handrail.dialogue.fold import fold
from support.desk import BROKEN_BOOTS, PERSON
from support.staff_calls import ANA, LEE, ROBIN, SAM, SLEEPING_BAG, Chat, shop

MOST_CHATS, MOVES = 60, 30
VERDICTS = [
    Verdict.allow(),
    Verdict.allow(),
    Verdict.deny("refund.out-of-date"),
    *[Verdict.needs_approval("large")] * 4,
    Verdict.needs_approval("odd"),
]


def wild_change(tool, dice, ran):
    """It pays nothing, so that one order can be refunded over and over."""
    verdicts = {}

    async def authorize(call):
        return verdicts.setdefault(call.key, dice.choice(VERDICTS))

    async def run(call):
        ran.append((call, tool, verdicts[call.key]))
        return Result(ok=dice.random() < 0.9)

    return replace(tool, run=run, authorize=authorize, pays=False)


async def wild_move(chat, view, log, dice):
    calls, handoffs = chat.desk.staff_calls, chat.desk.handoffs
    who = ROBIN if dice.random() < 0.8 else SAM

    def usually_last(kind):
        found = [(entry.seq, entry.event) for entry in log if isinstance(entry.event, kind)]
        return found[-1] if dice.random() < 0.8 else dice.choice(found)

    moves = [lambda: chat.send(dice.choice([SLEEPING_BAG, BROKEN_BOOTS, PERSON]))]
    reading_back = view.pending and view.pending.asked.changes
    moves *= 8 if view.status == "agent" and not reading_back else 1
    if view.seq:
        yes = e.Press(question=usually_last(e.Asked)[0], value=dice.choice(["yes"] * 5 + ["no"]))
        moves += [lambda: chat.send("Press", press=yes)] * (16 if reading_back else 1)
        moves += [lambda: handoffs.claim(chat.id, who)] * (3 if view.status == "waiting" else 1)
    if view.owner:
        tool = dice.choice(["refund", "goodwill-credit"])
        typed = dice.choice([ANA, LEE]) | {"payout": str(dice.randint(1, 9)), "reason": "damaged"}
        moves += [lambda: chat.submit(who, tool, **typed)] * 3
        moves += [lambda: dice.choice([handoffs.hand_back, handoffs.resolve])(chat.id, who)] * 2
    if any(isinstance(entry.event, Proposed) for entry in log):
        read_back = usually_last(Proposed)[0]
        moves += [lambda: calls.confirm(chat.id, who, read_back)] * (8 if view.proposal else 1)
    if any(isinstance(entry.event, e.CallStarted) for entry in log):
        key, approved = usually_last(e.CallStarted)[1].key, dice.random() < 0.8
        decide = [lambda: calls.decide(chat.id, who, key, approved=approved)]
        moves += decide * (20 if view.approvals else 1)
    with suppress(Refused):
        await dice.choice(moves)()


def enough(ran):
    """Several by the agent and by staff, each with and without an approval."""
    kinds = Counter((bool(call.staff), verdict.outcome) for call, _, verdict in ran)
    return len(kinds) == 4 and min(kinds.values()) >= 4


def entitlements(log):
    """By key: who agreed to which values, and the reason that was approved. Without the fold."""
    allowed, notes, pressed, question, proposals, approved, confirmed = (
        {},
        {},
        0,
        None,
        {},
        {},
        None,
    )
    for seq, event in enumerate(log, 1):
        match event:
            case e.Asked():
                question = (seq, list(event.changes))
            case e.CustomerSaid(press=e.Press(value="yes") as press) if (
                press.question == question[0]
            ):
                pressed = press.question
            case Proposed():
                proposals[seq] = event
            case Confirmed() if proposals[event.read_back].staff == event.staff:
                confirmed = proposals.pop(event.read_back)
            case e.CallFinished() if event.receipt.status == "needs_approval":
                notes[event.key] = event.note
            case Decided():
                note = notes.pop(event.call)
                approved = {event.call: note} if event.approved else {}
            case e.CallStarted(approval=str(key)) if key in approved:
                allowed[event.key] = (*allowed[key][:3], approved.pop(key))
            case e.CallStarted(changes=True) if confirmed:
                allowed[event.key] = (confirmed.name, confirmed.tool, confirmed.values, None)
                confirmed = None
            case e.CallStarted(changes=True) if question[0] == pressed and question[1]:
                change = question[1].pop(0)
                allowed[event.key] = (None, change.tool, change.values, None)
    return allowed


async def test_no_change_without_a_yes_or_confirmation_and_any_approval_it_needs(tmp_path):
    dice, ran, store = random.Random(0), [], shop(tmp_path)
    tools = {
        n: wild_change(t, dice, ran) if t.changes else t for n, t in store.service.tools.items()
    }
    store, allowed = replace(store, service=replace(store.service, tools=tools)), {}
    async with open_desk(tmp_path, [store]) as desk:
        for number in range(MOST_CHATS):
            if enough(ran):
                break
            chat, entries = Chat(desk, str(number)), []
            view = await chat.view()
            for _ in range(MOVES):
                dice_each = [random.Random(dice.random()) for _ in range(dice.choice([1, 1, 2]))]
                await asyncio.gather(*(wild_move(chat, view, entries, each) for each in dice_each))
                await desk.workers.idle()
                view = await chat.view()
                entries += await desk.conversations.entries(chat.id, len(entries))
                assert view.pending or view.status != "agent", "a dead end"
            log = [entry.event for entry in entries]
            assert fold(log) == view
            assert not [h for h in log if isinstance(h, e.HandedOff) and "Error" in h.note]
            allowed |= entitlements(log)

    assert enough(ran), "too few changes for the property to mean anything"
    for call, tool, verdict in ran:
        who, name, values, approved = allowed.pop(call.key)
        assert (who, name, values) == (call.staff and call.staff.name, tool.name, call.values)
        assert who or not tool.staff_only
        assert verdict.outcome == "allow" or verdict == Verdict.needs_approval(approved)
