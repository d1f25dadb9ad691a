"""Whatever the messages, readings and tool results, consent holds and the log is the truth."""

import inspect
import random
from dataclasses import replace

import pytest

from handrail import Result, Verdict
from handrail.desk.rehearsal import Rehearsal, rehearse
from handrail.dialogue import events as e
from handrail.dialogue.fold import fold
from handrail.dialogue.questions import NONE, Answer

CHATS_A_SEED = 40
YESES = ["yes", "Yes, go ahead", "sure thing"]
OTHERS = [
    "no", "yes but not yet", "the second one", "hello there, and also this", "Return an item",
    "1234567890 ana@example.com", "7770003333 lee@example.com", "5550001111 ana@example.com",
    "it is 3030303030 for lee@example.com", "not 1234567890 but 9876543210", "sam@example.com",
]  # fmt: skip


ORDERS = [
    "a large ham pizza and two colas", "a salad, that's all", "done", "make it small", "undo",
    "212 555 0142", "a tiramisu and a milkshake, that's all, 212 555 0199", "yes and a cola",
    "remove the first one", "no",
]  # fmt: skip
SAYINGS = {"outdoor": OTHERS, "pizzeria": ORDERS}


class WildReader:
    def __init__(self, dice):
        self.dice = dice

    async def read(self, transcript, questions):
        if self.dice.random() < 0.005:
            raise ConnectionError
        return [Answer(self.probabilities(question), "wild") for question in questions]

    def probabilities(self, question):
        keys = [option.key for option in question.options]
        top = self.dice.choice(keys)
        # Mostly calm, or few chats would get as far as a change.
        calm = {"escalation": 0.97, "move": 0.8, "intent": 0.5}.get(question.kind, 0)
        if self.dice.random() < calm:
            top = NONE
        sure = self.dice.choice([1, 1, 1, 0.6])
        return {key: sure if key == top else (1 - sure) / (len(keys) - 1) for key in keys}


async def _awaited(answer):
    return await answer if inspect.isawaitable(answer) else answer


def wild_tool(tool, dice, ran):
    async def run(call):
        if tool.changes:
            ran.append((call.key, tool.name, dict(call.values)))
        roll = dice.random()
        if roll < 0.03:
            raise RuntimeError
        if roll < 0.1:
            return Result(ok=False, mend=tool.needs[:1] if roll < 0.08 else ())
        return await _awaited(tool.run(call))

    async def authorize(call):
        return await _awaited(tool.authorize(call)) if dice.random() < 0.8 else Verdict.allow()

    return replace(tool, run=run, authorize=tool.authorize and authorize)


def wild_message(chat, dice):
    view, roll = chat.view, dice.random()
    seen = view.seq if dice.random() < 0.85 else dice.randrange(view.seq)
    asked = [(seq, each) for seq, each in enumerate(chat.log, 1) if isinstance(each, e.Asked)]
    seq, question = asked[-1] if dice.random() < 0.85 else dice.choice(asked)
    if roll < 0.45 and question.choices:
        choice = dice.choice(question.choices)
        press = e.Press(question=seq, value=choice.value)
        return e.CustomerSaid(text=choice.label, client_id="x", seen=seen, press=press)
    if roll < 0.8 and question.slots == ("emailed_code",):
        return e.CustomerSaid(text=dice.choice(["123456", "654321"]), client_id="x", seen=seen)
    agreeable = question.action == "confirm" and roll < 0.8
    return e.CustomerSaid(
        text=dice.choice(YESES if agreeable else SAYINGS[chat.store.id]), client_id="x", seen=seen
    )


def changes_agreed_to(log):
    """By key. Worked out from the messages, without trusting the agent's `Consented` events."""
    agreed, offered, replies, asked_at = {}, [], [], 0
    for seq, event in enumerate(log, 1):
        if isinstance(event, e.Asked):
            offered, replies, asked_at = list(event.changes), [], seq
        elif isinstance(event, e.CustomerSaid):
            replies.append(event)
        elif isinstance(event, e.CallStarted) and event.changes and offered and replies:
            click = e.Press(question=asked_at, value="yes")
            if all(
                r.press == click if r.press else r.text in YESES and r.seen >= asked_at
                for r in replies
            ):
                change = offered.pop(0)
                agreed[event.key] = (event.key, change.tool, change.values)
    return agreed


async def play(dice, shop):
    store, ran = rehearse(shop, WildReader(dice)).store, []
    tools = {name: wild_tool(tool, dice, ran) for name, tool in store.service.tools.items()}
    chat = Rehearsal(replace(store, service=replace(store.service, tools=tools)))
    if shop == "outdoor" and dice.random() < 0.5:
        chat.sign_in("ana@example.com")
    for _ in range(30):
        if chat.view.status == "waiting":
            await chat.receive(e.HandedBack(staff=1, name="Staff"))
        await chat.receive(*(wild_message(chat, dice) for _ in range(dice.choice([1, 1, 1, 2]))))
        assert chat.view.pending or chat.view.status != "agent", "a dead end"
    return chat, ran


@pytest.mark.parametrize(("shop", "seed"), [("outdoor", 0), ("outdoor", 1), ("pizzeria", 0)])
async def test_no_change_without_a_yes_to_the_same_values_and_replay_gives_the_same_state(
    shop, seed
):
    dice, changes = random.Random(seed), 0
    for _ in range(CHATS_A_SEED):
        chat, ran = await play(dice, shop)
        agreed = changes_agreed_to(chat.log)
        assert ran == [agreed.get(key) for key, _, _ in ran]
        assert len({key for key, _, _ in ran}) == len(ran)
        stored = [event.model_dump_json() for event in chat.log]
        assert fold(map(e.EVENT_JSON.validate_json, stored)) == chat.view
        notes = [event.note for event in chat.log if isinstance(event, e.HandedOff)]
        assert not [n for n in notes if "Error(" in n and not ("Runtime" in n or "Connection" in n)]
        changes += len(ran)
    assert changes >= 5, "too few changes for the property to mean anything"
