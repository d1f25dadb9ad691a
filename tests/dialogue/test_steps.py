import pytest

from handrail import (
    AnyOf,
    Choose,
    Field,
    Intent,
    Option,
    Result,
    Rule,
    Say,
    Service,
    Slot,
    Together,
    Tool,
    Try,
    Use,
    Verdict,
)
from handrail.dialogue import events as e
from handrail.running import vault
from support.chats import chat_with

SLOTS = [
    Slot("email", "email", pattern="email"),
    Slot("order", "order", pattern=r"\d{4}"),
    Slot("size", "size", options=[Option("s", "Small"), Option("l", "Large")]),
    Slot("product", "product", names=["Rain Jacket", "Tent"]),
    Slot("code", "code", form=[Field("code", "Code", pattern=r"\d{6}", secret=True)]),
    Slot(
        "address",
        "address",
        form=[
            Field("street", "Street"),
            Field("flat", "Flat", optional=True),
            Field("zip", "ZIP", pattern="postcode"),
        ],
    ),
]
LINES = {"a": "Line A", "b": "Line B", "why-not": "Nothing applies", "go": "Do it?"}


def tool(name, *needs, run=lambda call: Result(), **more):
    return Tool(name, f"The {name} tool", run=run, needs=needs, **more)


def change(name, verdict=None, **more):
    authorize = lambda call: verdict or Verdict.allow()  # noqa: E731
    return tool(
        name, "order", changes=True, read_back="go", claims="order", authorize=authorize, **more
    )


def intent(name, procedure, **more):
    return Intent(name, name.title(), description="x", examples=["x"], procedure=procedure, **more)


async def started(procedure, *tools, script=None, opening="Go"):
    intents = [intent("go", procedure), intent("hours", [Say("b")], aside=True)]
    script = {opening: {"intent": "go"}, "when are you open": {"intent": "hours"}} | (script or {})
    chat = chat_with(Service(intents=intents, slots=SLOTS, tools=tools, lines=LINES), script)
    await chat.send(opening)
    return chat


def called(exchange):
    return [(call["tool"], call["values"]) for call in exchange.calls]


async def test_any_of_takes_whichever_is_given():
    chat = await started([Use("find")], tool("find", AnyOf("order", "email")))
    assert chat.last.slots == ["order"]
    assert called(await chat.send("a@b.com")) == [("find", {"email": "a@b.com"})]


async def test_any_of_asks_for_the_alternative_before_handing_off():
    chat = await started([Use("find")], tool("find", AnyOf("order", "email")))
    asked = [(await chat.send("no idea")).slots for _ in range(4)]
    assert asked == [["order"], ["email"], ["email"], []]
    assert chat.last.reason == "missing_value"


async def test_a_step_may_fix_values_and_override_needs():
    step = Use("pick", values={"size": "l"}, needs=["email", "size"])
    chat = await started([step], tool("pick", "order", "size"))
    assert called(await chat.send("a@b.com")) == [("pick", {"email": "a@b.com", "size": "l"})]
    assert chat.last.calls[0]["ok"]


async def test_a_slot_in_another_role_holds_another_value():
    steps = [Use("find"), Use("find", roles={"email": "new email"})]
    chat = await started(steps, tool("find", "email"))
    assert (await chat.send("old@b.com")).messages == ["What's the new email?"]
    assert called(await chat.send("new@b.com")) == [("find", {"email": "new@b.com"})]
    assert chat.last.action == "wrap-up"


@pytest.mark.parametrize(("opening", "calls"), [("go on", 0), ("go on 1234", 1)])
async def test_a_skippable_step_runs_only_on_what_was_given(opening, calls):
    extra = tool("extra", "order", skip_if_missing=True)
    chat = await started([Use("extra"), Say("a")], extra, opening=opening)
    assert (len(chat.last.calls), chat.last.messages[0]) == (calls, "Line A")


async def test_a_known_name_is_found_through_a_slip():
    chat = await started([Use("pick")], tool("pick", "product"), opening="go, the rain jackte")
    assert called(chat.last) == [("pick", {"product": "Rain Jacket"})]


async def test_an_aside_is_answered_and_the_question_asked_again():
    chat = await started([Use("pay")], change("pay"))
    for waiting_for in ("ask", "confirm"):
        for _ in range(3):
            exchange = await chat.send("when are you open")
            assert (exchange.messages[0], exchange.action) == ("Line B", waiting_for)
        await chat.send("1234")


async def test_try_asks_after_each_fix_and_stops_at_the_one_that_works():
    fixes = Try([Say("a"), Use("reset"), Say("why-not")])
    chat = await started(
        [fixes], tool("reset", instruction="b"), script={"ok now": {"fixed": "yes"}}
    )
    assert chat.last.messages == ["Line A", "Did that fix it?"]
    assert (await chat.send("no")).messages == ["Line B", "Did that fix it?"]
    assert (await chat.send("ok now")).action == "wrap-up"


@pytest.mark.parametrize(("reply", "reason"), [("no", "out_of_scope"), ("eh", "low_confidence")])
async def test_try_hands_off_when_nothing_worked_or_is_known(reply, reason):
    chat = await started([Try([Say("a"), Say("b")])])
    assert (await chat.send(reply)).action == "ask-fixed"
    assert (await chat.send(reply)).reason == reason


async def test_after_a_declined_offer_it_chooses_among_the_rest():
    offers = Choose([Rule(Use("one")), Rule(Use("two"))])
    chat = await started([offers], change("one"), change("two"), opening="go 1234")
    assert (await chat.send("no")).changes[0]["tool"] == "two"
    assert (await chat.send("no")).action == "wrap-up"


async def test_one_yes_covers_changes_read_back_together_each_with_its_own_key():
    both = Together([Use("one"), Use("two")])
    chat = await started([both], change("one"), change("two"), opening="go 1234")
    assert [each["tool"] for each in chat.last.changes] == ["one", "two"]
    assert [call["ok"] for call in (await chat.send("yes")).calls] == [True, True]
    assert len({each.key for each in chat.log if isinstance(each, e.CallFinished)}) == 2


async def test_a_failure_stops_the_rest_and_says_what_was_done():
    tools = change("one"), change("two", run=lambda call: Result(ok=False)), change("three")
    steps = [Together([Use(each.name) for each in tools])]
    chat = await started(steps, *tools, opening="go 1234")
    exchange = await chat.send("yes")
    assert [call["tool"] for call in exchange.calls] == ["one", "two"]
    assert (exchange.reason, "I made 1 of the changes" in exchange.said) == ("tool_failed", True)


async def by_policy(answer, verdict=None, **more):
    step = Choose([Rule(Use("pay")), Rule(Say("a"))], policy="Pay.", otherwise="why-not", **more)
    script = {"go 1234": {"intent": "go", "step": answer}}
    chat = await started([step], change("pay", verdict), script=script, opening="go 1234")
    return chat.last


async def test_a_reader_picks_a_step_from_a_written_procedure():
    assert (await by_policy("0.0")).action == "confirm"
    assert (await by_policy("0.1")).messages[0] == "Line A"
    assert (await by_policy("none")).messages[0] == "Nothing applies"


async def test_a_change_that_the_reader_leans_to_is_offered_and_nothing_else_is():
    leaning = await by_policy({"0.0": 0.7})
    assert (leaning.action, leaning.calls) == ("confirm", [])
    assert (await by_policy({"0.1": 0.7})).messages[0] == "Nothing applies"
    assert (await by_policy({"0.0": 0.7}, offer_when_unsure=False)).action == "wrap-up"


async def test_a_change_that_the_reader_leans_to_is_not_offered_unless_allowed():
    step = Choose([Rule(Use("pay"))], policy="Pay.", otherwise="why-not")
    script = {"go 1234": {"intent": "go", "step": {"0.0": 0.7}}}
    chat = await started([step], change("pay", Verdict.deny("a")), script=script, opening="go 1234")
    assert chat.last.messages[0] == "Nothing applies"


async def test_a_reader_that_cannot_judge_a_procedure_hands_off_and_says_so():
    step = Choose([Rule(Say("a"))], policy="Be kind.", otherwise="why-not")
    chat = await started([Use("find"), step], tool("find", "order"))
    chat.store.reader.cannot_answer = {"step"}
    assert (await chat.send("1234")).reason == "low_confidence"
    assert "written procedure" in chat.view.handoff.note


async def submit(chat, question=None, **filled):
    press = e.Press(question=question or chat.view.pending.seq, value="submit")
    return await chat.receive(
        e.CustomerSaid(text="-", client_id="x", seen=0, press=press, filled=filled)
    )


async def test_a_form_comes_back_with_its_errors_and_what_was_typed():
    chat = await started([Use("move")], tool("move", "address"))
    await submit(chat, street="1 High St", zip="12")
    fields = chat.view.pending.asked.fields
    assert [(f.value, bool(f.error)) for f in fields] == [
        ("1 High St", False),
        ("", False),
        ("12", True),
    ]
    moved = await submit(chat, street=" 1  High St", zip="80202", stray="x")
    assert called(moved) == [("move", {"address": {"street": "1 High St", "zip": "80202"}})]


@pytest.mark.parametrize("text", ["1 High St, 80202", "ZIP: 80202; street: 1 High St"])
async def test_a_form_can_be_typed_as_a_message(text):
    chat = await started([Use("move")], tool("move", "address"))
    assert (await chat.send("no, wait")).calls == []
    assert called(await chat.send(text))[0][1]["address"] == {"street": "1 High St", "zip": "80202"}


async def test_correcting_a_read_back_reopens_its_form():
    step = Use("move", needs=["order", "address"])
    script = {"the street is wrong": {"confirm": "correction"}}
    chat = await started([step], change("move"), script=script, opening="go 1234")
    assert "Address: 1 High St, 80202" in (await chat.send("1 High St, 80202")).said
    await chat.send("the street is wrong")
    assert chat.view.pending.asked.fields[0].value == "1 High St"


@pytest.mark.parametrize("how", ["form", "message", "stale form"])
async def test_a_secret_reaches_the_tool_and_never_the_log(how):
    got = []
    verify = tool("verify", "code", run=lambda call: got.append(call["code"]) or Result())
    chat = await started([Use("verify")], verify)
    if how == "message":
        await chat.send("it's 918 273")
    else:
        await submit(chat, question=how == "stale form" and 1, code="918273")
    assert got == ([] if how == "stale form" else [{"code": "918273"}])
    said = [each for each in chat.log if not isinstance(each, e.CallFinished | e.Read)]
    assert not [each for each in said if "918273" in each.model_dump_json().replace(" ", "")]


async def test_a_secret_that_is_gone_is_asked_for_again(monkeypatch):
    chat = await started([Use("verify")], tool("verify", "code"))
    monkeypatch.setattr(vault, "SECONDS_KEPT", -1)
    monkeypatch.setattr(vault, "_kept", type(vault._kept)())
    exchange = await submit(chat, code="918273")
    assert (exchange.calls[0]["ok"], exchange.slots) == (False, ["code"])
