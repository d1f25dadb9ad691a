from datetime import UTC, datetime
from typing import get_args

import pytest

from handrail.desk.customer_view import shown, standing
from handrail.dialogue import events as e
from handrail.dialogue.fold import fold
from handrail.service.cards import Card

SECRET = "for staff only"
CHANGE = e.Change(step=SECRET, tool=SECRET, values={"note": SECRET})
READ_BACK = e.Asked(
    action="confirm", text="Go ahead?", slots=(SECRET,), changes=(CHANGE,), cards=(Card(title="A"),)
)

# One of each kind that a customer sees, with SECRET in every text that they must not.
VISIBLE = [
    e.CustomerSaid(text="hello", client_id="1", seen=2, filled={"code": SECRET}),
    e.AgentSaid(text="One moment."),
    READ_BACK,
    e.Asked(action="ask", text="Code?", fields=(e.FormField(name="a", label="A"),), step=SECRET),
    e.Ended(),
    e.HandedOff(reason="frustration", note=SECRET),
    e.Claimed(staff=7, name="Robin"),
    e.StaffSaid(staff=7, name="Robin", text="Hi", client_id=SECRET),
    e.HandedBack(staff=7, name="Robin"),
    e.Resolved(staff=7, name="Robin"),
]
HIDDEN = [
    e.Opened,
    e.Heard,
    e.Read,
    e.Flagged,
    e.Missed,
    e.RequestQueued,
    e.RequestStarted,
    e.RequestEnded,
    e.ValueSet,
    e.ValueDoubted,
    e.ValueCleared,
    e.StepEnded,
    e.StepsUndone,
    e.Consented,
    e.CallStarted,
    e.CallFinished,
]


def test_every_kind_of_event_is_decided():
    undecided = set(get_args(e.Event)) - {*map(type, VISIBLE), *HIDDEN}
    assert not undecided, "May a customer see it? Add it to VISIBLE or to HIDDEN."


@pytest.mark.parametrize("kind", HIDDEN)
def test_hidden_events_show_nothing(kind):
    assert shown([(1, kind.model_construct())]) == []


@pytest.mark.parametrize("event", VISIBLE, ids=lambda event: event.kind)
def test_visible_events_show_only_the_customers_fields(event):
    [part] = shown([(5, event)])
    assert part.seq == 5
    assert SECRET not in repr(part)
    assert "frustration" not in repr(part)


def test_buttons_work_only_until_the_chat_moves_on():
    asked = [e.Opened(conversation="c"), READ_BACK]
    assert standing(fold(asked)).question == 2
    said = e.CustomerSaid(text="yes", client_id="1", seen=2)
    for later in said, e.HandedOff(reason="request"), e.Claimed(staff=7, name="Robin"):
        assert standing(fold([*asked, later])).question is None


def test_the_agent_is_working_until_it_has_answered():
    receipt = e.Receipt(id="r", started=datetime.now(UTC), milliseconds=1, status="ok")
    log = [
        e.CustomerSaid(text="track it", client_id="1", seen=0),
        e.Heard(),
        e.CallStarted(step="0", tool="look-up", values={}, key="k"),
        e.CallFinished(key="k", tool="look-up", receipt=receipt),
        e.Asked(action="wrap-up", text="Anything else?"),
    ]
    working = [standing(fold(log[:length])).agent_working for length in (1, 3, 4, 5)]
    assert working == [True, True, True, False]
