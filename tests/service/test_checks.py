from dataclasses import replace

import pytest

from handrail import (
    Choose,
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
from handrail.service.combining import combine
from handrail.service.problems import DefinitionError

CODE = Slot("code", "code", pattern=r"\d{4}")
PAY = Tool(
    "pay",
    "Pay.",
    run=lambda call: Result(),
    needs=["code"],
    authorize=lambda call: Verdict.allow(),
    changes=True,
    read_back="pay",
    claims="code",
)
BUY = Intent("buy", "Buy", description="Buy it.", examples=["buy it"], procedure=[Use("pay")])
SOUND = Service(intents=[BUY], slots=[CODE], tools=[PAY], lines={"pay": "Pay for {{ code }}"})


def intent(**fields):
    return replace(SOUND, intents=[replace(BUY, **fields)])


def step(only):
    return intent(procedure=[only])


def slot(**fields):
    return replace(SOUND, slots=[CODE, Slot("extra", "extra", **fields)])


def tool(**fields):
    return replace(SOUND, tools=[replace(PAY, **fields)])


def line(template):
    return replace(SOUND, lines={"pay": template})


def problems_in(*services, **options):
    with pytest.raises(DefinitionError) as caught:
        combine(dict(zip("ab", services, strict=False)), store="Test", **options)
    return [str(problem) for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("service", "place", "words"),
    [
        (step(Use("pays")), "intent 'buy'", "unknown tool 'pays'. Did you mean 'pay'?"),
        (step(Say("nothing")), "intent 'buy'", "unknown line 'nothing'"),
        (step("pay"), "intent 'buy'", "'pay' is not a step"),
        (step(Choose([Rule(Use("pays"))])), "intent 'buy'", "unknown tool"),
        (step(Choose([Rule(Use("pay"), needs=["cod"])])), "intent 'buy'", "Did you mean 'code'?"),
        (step(Choose([Rule(Use("pay"), when=bool)])), "intent 'buy'", "Give it `otherwise`"),
        (step(Use("pay", values={"pin": "1"})), "intent 'buy'", "unknown slot 'pin'"),
        (step(Use("pay", needs=[])), "intent 'buy'", "leaves out 'code', which pay claims"),
        (step(Together([Say("pay")])), "intent 'buy'", "holds changes only"),
        (step(Try([])), "intent 'buy'", "has no fixes"),
        (slot(date="soon"), "slot 'extra'", "Use one of: future, past"),
        (tool(skip_if_missing=True), "tool 'pay'", "a change may not be skippable"),
        (intent(procedure=[]), "intent 'buy'", "no procedure"),
        (intent(examples=[]), "intent 'buy'", "no examples"),
        (intent(label=" "), "intent 'buy'", "blank label"),
        (intent(name="none"), "intent 'none'", "reserved"),
        (intent(aside=True), "intent 'buy'", "an aside may not change anything"),
        (slot(), "slot 'extra'", "it has no kind"),
        (slot(pattern="email", options=[Option("a", "A")]), "slot 'extra'", "pattern and options"),
        (slot(system=True), "slot 'extra'", "nothing supplies 'extra'"),
        (slot(records="things"), "slot 'extra'", "nothing supplies 'things'"),
        (slot(pattern="(["), "slot 'extra'", "the pattern is broken"),
        (slot(options=[Option("a", "A"), Option("a", "B")]), "slot 'extra'", "repeated"),
        (tool(needs=["code", "pin"]), "tool 'pay'", "unknown slot 'pin'"),
        (tool(authorize=None), "tool 'pay'", "has no `authorize`"),
        (tool(read_back=None), "tool 'pay'", "has no `read_back`"),
        (tool(claims=None), "tool 'pay'", "has no `claims`"),
        (tool(claims="pin"), "tool 'pay'", "unknown need 'pin'"),
        (line("Pay for {{ cod }}"), "line 'pay'", "unknown value 'cod'. Did you mean 'code'?"),
        (line("Pay for {{ code"), "line 'pay'", "the template is broken"),
        (line("Pay for {{ code | shout }}"), "line 'pay'", "the template is broken"),
        (line(""), "line 'pay'", "blank text"),
    ],
)
def test_each_fault_is_reported_once_with_its_place(service, place, words):
    (problem,) = problems_in(service)
    assert problem.startswith(f"plugin a, {place}: ")
    assert words in problem


def test_all_problems_are_reported_at_once():
    faulty = replace(step(Use("pays")), slots=[Slot("code", "code")], lines={"pay": "{{ x }}"})
    assert len(problems_in(faulty)) == 3


def test_a_store_needs_an_intent():
    (problem,) = problems_in(Service())
    assert "no plugin offers an intent" in problem


@pytest.mark.parametrize(
    "rival",
    [
        Service(intents=[BUY]),
        Service(tools=[PAY]),
        Service(slots=[replace(CODE, pattern="number")]),
        Service(lines={"pay": "Other words"}),
    ],
)
def test_two_plugins_cannot_claim_one_name(rival):
    (problem,) = problems_in(SOUND, rival)
    assert problem.startswith("plugin b, ")
    assert "the name is taken by plugin a" in problem


def test_two_plugins_may_declare_a_slot_or_line_alike():
    combined = combine({"a": SOUND, "b": Service(slots=[CODE], lines=SOUND.lines)}, store="Test")
    assert combined.slots == {"code": CODE}


def test_a_store_overrides_stock_and_plugin_lines():
    overrides = {"pay": "Settle {{ code }}", "greeting": "{{ store }} here", "ask.code": "Code?"}
    lines = combine({"a": SOUND}, store="Test", overrides=overrides).lines
    assert overrides.items() <= lines.items()


@pytest.mark.parametrize(
    ("overrides", "start"),
    [
        ({"greting": "Hi"}, "lines.greting: unknown line 'greting'. Did you mean 'greeting'?"),
        ({"greeting": "Hi {{ code }}"}, "lines.greeting: unknown value 'code'"),
    ],
)
def test_a_wrong_override_is_placed_in_the_stores_lines(overrides, start):
    (problem,) = problems_in(SOUND, overrides=overrides)
    assert problem.startswith(start)
