import pytest

from handrail.desk.rehearsal import Rehearsal
from handrail.desk.stores import find_store, load_store
from handrail.desk.tuning.tones import TONES
from handrail.dialogue import events as e
from handrail.dialogue.by_staff.filling import runnable
from handrail.dialogue.history import for_readers
from handrail.service.checks import problems_in_template
from handrail.service.lines import STOCK_LINES, names_in
from handrail.service.problems import DefinitionError
from handrail.testing import ScriptedModel, ScriptedReader, run_workflow
from support.desk import BROKEN_BOOTS, PERSON, SCRIPT, Customer
from support.destinations import Receiver, open_shop

BASE = (find_store("outdoor") / "store.toml").read_text("utf-8")
TRACK = "Where is 4440002222? sam@example.com"
READER = ScriptedReader(
    SCRIPT
    | {
        TRACK: {"intent": "track"},
        "refund": {"intent": "refund"},
        "wrap it?": {"intent": "wrap"},
        "useless, refund me": {"intent": "refund", "escalation": "frustration"},
        "it caught fire": {"escalation": "safety"},
        "yes please": {"confirm": "yes"},
    }
)
ASIDE = """[asides.wrap]
label = "Gift wrapping"
answer = "{{ store }} wraps for free."
examples = ["do you gift wrap"]
"""
TEAM = """[teams.late]
description = "Looks into a late order."
[teams.late.specialists.parcels]
instructions = "Find the parcel."
tools = ["look-up-order"]
[teams.late.specialists.advice]
instructions = "Say what to do."
tools = ["look-up-order"]
after = ["parcels"]
"""


def store_with(more, model=None):
    return load_store("outdoor", None, READER, model, text=f"{BASE}\n{more}")


def chat_with(more):
    return Rehearsal(store_with(more))


def problems_with(more):
    with pytest.raises(DefinitionError) as caught:
        store_with(more)
    return {each.place.rpartition(": ")[2]: each.what for each in caught.value.problems}


@pytest.mark.parametrize("tone", TONES)
def test_every_tone_greets_by_name_as_automated_and_keeps_each_lines_values(tone):
    greeting = chat_with(f'[persona]\nname = "Robin"\ntone = "{tone}"').last.said
    assert "Robin, " in greeting
    assert "automated" in greeting
    for name, text in TONES[tone].items():
        assert names_in(text) == names_in(STOCK_LINES[name]), name


@pytest.mark.parametrize("greeting", ["Hi.", "Hi.{% if page_page %} A bot here.{% endif %}"])
def test_a_greeting_always_says_that_the_agent_is_automated(greeting):
    chat = chat_with(f'[lines]\ngreeting = "{greeting}"')
    assert chat.last.said == "Hi. (I'm an automated assistant.)"


def test_the_stores_own_line_comes_before_its_tone():
    lines = store_with('[persona]\ntone = "brief"\n[lines]\nhello = "Howdy"').service.lines
    assert (lines["hello"], lines["wrap-up"]) == ("Howdy", "Anything else?")


@pytest.mark.parametrize(
    ("more", "place", "what"),
    [
        (
            '[lines]\nhello = "{% if page_page and page_basket > 2 %}x{% endif %}"',
            "lines.hello",
            "fails",
        ),
        ("[intents.refnd]", "intents.refnd", "unknown intent"),
        ("[asides.wrap]", "asides.wrap.answer", "missing"),
        (ASIDE.replace("asides.wrap", "asides.refund"), "asides.refund", "taken"),
        (ASIDE.replace("store", "order_id"), "asides.wrap.answer", "unknown value"),
        ("[tools.cancel-order]\nconfirm = false", "tools.cancel-order.confirm", "read-back"),
        ("[tools.list-orders]\nconfirm = true", "tools.list-orders.confirm", "no step"),
        ('[cards]\noff = ["tracker"]', "cards.off", "unknown kind"),
        ("[behaviour]\nretries = 0", "behaviour.retries", "will not do"),
        ('[behaviour.handoffs]\napproval = "slack"', "behaviour.handoffs.approval", "will not do"),
        ('[behaviour.handoffs]\nlegal = "slack"', "behaviour.handoffs.legal", "no Slack"),
        (TEAM.replace("look-up", "cancel"), "teams.late.specialists.advice.tools", "changes"),
        (TEAM.replace('l."\n', 'l."\nafter = ["advice"]\n'), "teams.late.specialists", "wait"),
    ],
)
def test_a_problem_names_its_key(more, place, what):
    assert what in problems_with(more)[place]


@pytest.mark.parametrize(
    "template",
    [
        "{{ 9 ** 9 ** 9 }}",
        "{{ store * 999999999999 }}",
        "{% for a in store %}x{% endfor %}",
        "{{ store | center(999999999999) }}",
        "{{ store.ljust(999999999999) }}",
        "{{ '%999999999999s' % store }}",
        "{% set a = store ~ store %}",
        "{% macro a() %}{{ a() }}{% endmacro %}",
        "{% include 'other' %}",
        "{{ store | lower(1) }}",
        "{% if not store %}{{ store.name }}{% endif %}",
        "{{ " + "(" * 1500 + "1" + ")" * 1500 + " }}",
        "{{ store" + "|lower" * 600 + " }}",
        "x" * 4001,
    ],
    ids=range(14),
)
def test_a_template_that_could_run_away_or_fail_is_refused(template):
    [problem] = problems_in_template(template, "lines.hello", {"store": "Shop"})
    assert "broken" in problem.what


async def test_a_line_whose_slot_is_not_filled_yet_is_said_in_its_default_wording():
    chat = chat_with('[lines]\n"track.shipped" = "It went, for {{ amount }}"')
    assert "Your order shipped on" in (await chat.send(TRACK)).said


def test_examples_are_added_and_left_out():
    first, *rest = store_with("").service.intents["track"].examples
    more = f'[intents.track]\nexamples = ["parcel?"]\nwithout = ["{first.upper()}", "gone"]'
    assert list(store_with(more).service.intents["track"].examples) == [*rest, "parcel?"]


async def test_an_intent_that_is_off_is_not_offered_but_is_recognised_and_handed_off():
    chat = chat_with("[intents.refund]\nenabled = false")
    assert "refund" not in [choice["value"] for choice in chat.last.choices]
    reply = await chat.send(BROKEN_BOOTS)
    assert (reply.intent, reply.reason, reply.calls) == ("refund", "out_of_scope", [])


async def test_a_new_aside_is_answered_and_the_question_asked_again():
    chat = chat_with(ASIDE)
    asked = await chat.send("refund")
    reply = await chat.send("wrap it?")
    assert reply.messages[0] == "Northpeak Outfitters wraps for free."
    assert (reply.action, reply.slots) == ("ask", asked.slots)


async def test_a_step_whose_tool_is_off_goes_to_staff_who_cannot_run_it_either():
    tool = (await chat_with("").send(BROKEN_BOOTS)).changes[0]["tool"]
    chat = chat_with(f"[tools.{tool}]\nenabled = false")
    reply = await chat.send(BROKEN_BOOTS)
    assert (reply.reason, [call["tool"] for call in reply.calls]) == (
        "out_of_scope",
        ["look-up-order"],
    )
    assert tool not in runnable(chat.store.service)


async def test_with_the_list_of_orders_off_a_signed_in_customer_is_asked_for_the_number():
    chat = chat_with("[tools.list-orders]\nenabled = false")
    chat.sign_in("ana@example.com")
    reply = await chat.send("refund")
    assert (reply.slots, reply.calls) == (["order_id"], [])


@pytest.mark.parametrize(("answer", "calls"), [("yes please", 1), ("No", 0)])
async def test_a_look_up_to_confirm_waits_for_a_yes(answer, calls):
    chat = chat_with("[tools.look-up-order]\nconfirm = true")
    reply = await chat.send(TRACK)
    assert (reply.action, reply.calls) == ("confirm", [])
    assert reply.said.startswith("Look up order\n  Order number: 4440002222")
    reply = await chat.send(answer)
    assert (reply.action, len(reply.calls)) == ("wrap-up", calls)


async def test_a_tool_that_acts_as_the_user_runs_only_when_signed_in():
    guest, known = (chat_with("[tools.look-up-order]\nacts_as_user = true") for _ in range(2))
    known.sign_in("sam@example.com")
    assert (await guest.send(TRACK)).reason == "unverified"
    assert (await known.send(TRACK)).action == "wrap-up"


async def test_a_card_that_is_off_is_said_as_text():
    drawn, plain = chat_with(""), chat_with('[cards]\noff = ["order", "tracking"]')
    assert (await drawn.send(TRACK)).messages == (await plain.send(TRACK)).messages
    has_card = [any(isinstance(x, e.AgentSaid) and x.card for x in c.log) for c in (drawn, plain)]
    assert has_card == [True, False]


async def test_a_team_runs_for_staff_and_is_open_to_the_coordinator():
    script = {
        "parcels": [ScriptedModel.calls("look-up-order"), {"late/parcels": "It has shipped."}],
        "advice": [{"late/advice": "Wait a day."}],
    }
    model = ScriptedModel(by_agent=script)
    service = store_with(TEAM, model).service
    assert list(service.tools["ask-specialists"].team.specialists) == ["parcels", "advice"]
    values = {"order_id": "4440002222", "email": "sam@example.com"}
    ending = await run_workflow(runnable(service)["late"].workflow, "outdoor", values, model=model)
    points = [point.text for point in ending.run.brief.decision]
    assert points == ["parcels: It has shipped.", "advice: Wait a day."]
    assert "shipped" in str(model.sent[1].turns[-1])
    assert "It has shipped." in str(model.sent[2].turns)
    without = store_with(f"{TEAM}[tools.look-up-order]\nenabled = false", model).service
    assert not {"late", "ask-specialists"} & without.tools.keys()


@pytest.mark.parametrize("retries", [1, 4])
async def test_it_asks_again_as_often_as_the_store_says(retries):
    chat = chat_with(f"[behaviour]\nretries = {retries}")
    actions = [(await chat.send("hmm")).action for _ in range(retries + 1)]
    assert actions == [*["clarify"] * retries, "handoff"]


async def test_the_step_limit_counts_calls_since_the_customer_wrote():
    chat = chat_with("[behaviour]\nstep_limit = 1")
    await chat.send(BROKEN_BOOTS)
    assert (await chat.send("yes please")).action == "wrap-up"
    chat = chat_with("[behaviour]\nstep_limit = 1")
    chat.sign_in("sam@example.com")
    reply = await chat.send(TRACK.replace("4440002222", "my latest order"), "refund")
    assert (reply.reason, len(reply.calls)) == ("tool_failed", 1)


async def test_a_long_chat_reaches_a_reader_as_its_state_and_latest_messages():
    chat = chat_with("[behaviour]\nhistory = 2")
    assert [each.speaker for each in for_readers(chat.store.service, chat.view)] == ["agent"]
    await chat.send(BROKEN_BOOTS)
    collected, *latest = for_readers(chat.store.service, chat.view)
    assert tuple(latest) == chat.view.transcript[-2:]
    assert "request in hand: refund" in collected.text
    assert "order number: 1234567890" in collected.text


async def test_a_reason_that_is_off_is_passed_over():
    chat = chat_with('[behaviour.handoffs]\nfrustration = "off"')
    assert (await chat.send("useless, refund me")).action == "ask"


async def test_nobody_is_promised_where_nobody_will_come():
    chat = chat_with('[behaviour.handoffs]\nrequest = "nowhere"\nsafety = "nowhere"')
    assert "person" not in [choice["value"] for choice in (await chat.send("hmm")).choices]
    reply = await chat.send("it caught fire")
    assert (reply.reason, chat.view.status) == ("safety", "resolved")
    assert "emergency number" in reply.said
    assert "nobody from our team will join" in reply.said
    assert (await chat.send("refund")).action == "ask"


@pytest.mark.parametrize(("place", "posts"), [("slack", 1), ("nowhere", 0)])
async def test_a_handoff_past_the_inbox_is_not_queued(outdoor_copy, monkeypatch, place, posts):
    slack = '[alerts.slack]\nallow_internal = true\ntypes = ["change.made"]'
    async with Receiver() as receiver:
        monkeypatch.setenv("SLACK_WEBHOOK_URL", receiver.url)
        more = f'{slack}\n[behaviour.handoffs]\nrequest = "{place}"'
        async with open_shop(outdoor_copy, more) as shop:
            ana = Customer(shop.desk)
            await ana.say(PERSON)
            await shop.after(hours=1)
            assert await shop.desk.handoffs.queue() == []
            row = await shop.desk.handoffs.row(ana.id)
            assert (row.status, row.reason) == ("resolved", "request")
            assert isinstance((await ana.events())[-1], e.HandedOff)
    assert ["not in the queue" in post.body.decode() for post in receiver.posts] == [True] * posts
