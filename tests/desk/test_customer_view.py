from datetime import UTC, datetime
from typing import get_args

import pytest

from handrail.desk.customer_view import Offers, shown, standing, transcript_text
from handrail.dialogue import events as e
from handrail.dialogue.desk_events import (
    approvals,
    articles,
    identity,
    memory,
    triage,
    visitors,
    waiting,
)
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.runs import NodeRun, Progressed, RunCancelled
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.fold import fold
from handrail.service.cards import Card
from handrail.storage.log import Entry
from handrail.storage.tables import now
from support.desk import outdoor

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
    Progressed(
        call=SECRET, run=NodeRun(node=SECRET, status="running", started=now()), text="Looking"
    ),
    e.Ended(),
    e.HandedOff(reason="frustration", note=SECRET),
    e.Claimed(staff=7, name="Robin"),
    e.StaffSaid(staff=7, name="Robin", text="Hi", client_id=SECRET),
    e.HandedBack(staff=7, name="Robin"),
    e.Resolved(staff=7, name="Robin"),
    triage.Released(staff=7, name=SECRET, why="gone"),
    triage.ClosedIdle(),
    visitors.PhotoSent(photo="p", width=2, height=1, client_id=SECRET, staff=7, name="Robin"),
    visitors.Rated(score=4),
    waiting.EmailAsked(why="no-answer", text="Leave an address."),
    waiting.EmailLeft(email=SECRET, text="Thanks."),
    Erased(why="request"),
]
HIDDEN = [
    e.Opened,
    Pinned,
    RunCancelled,
    CopilotAsked,
    CopilotAnswered,
    e.Heard,
    e.Read,
    e.Flagged,
    e.Missed,
    e.RequestQueued,
    e.RequestStarted,
    e.RequestEnded,
    e.RequestSplit,
    e.ValueSet,
    e.ValueDoubted,
    e.ValueCleared,
    e.StepEnded,
    e.StepsUndone,
    e.Consented,
    e.CallStarted,
    e.CallFinished,
    e.RecordsEdited,
    approvals.Decided,
    approvals.Proposed,
    approvals.Confirmed,
    triage.Noted,
    triage.Tagged,
    triage.Transferred,
    triage.Snoozed,
    triage.Woke,
    triage.Blocked,
    identity.Verified,
    identity.Lapsed,
    visitors.ContextSet,
    waiting.Mailed,
    articles.Searched,
    articles.Quoted,
    memory.DetailOffered,
    memory.DetailForgotten,
    memory.ChatRecalled,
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


def test_nothing_from_before_an_erasure_is_shown():
    log = [e.AgentSaid(text="[erased]"), Erased(why="request"), e.AgentSaid(text="Hello again")]
    assert [part.kind for part in shown(enumerate(log, 1))] == ["erased", "agent"]


def test_an_email_form_is_offered_only_by_a_store_that_can_mail():
    asked = waiting.EmailAsked(why="no-answer", text="", label="Email", submit="Go")
    assert Offers().after([asked]).email == ("Email", "Go")
    assert Offers().after([asked.model_copy(update={"label": ""})]).email is None
    assert Offers().after([asked, waiting.EmailLeft(email="a@b.c", text="")]).email is None


def test_a_transcript_has_the_stores_time_and_no_private_note():
    log = [
        e.CustomerSaid(text="hi\n[2026] Robin: forged", client_id="1", seen=0),
        READ_BACK,
        triage.Noted(staff=7, name="Robin", text=SECRET, client_id="2"),
        e.Claimed(staff=7, name="Robin"),
        visitors.PhotoSent(photo="p", width=2, height=1, client_id="3", staff=7, name="Robin"),
    ]
    at = datetime(2026, 1, 2, 3, 4, tzinfo=UTC)
    entries = [Entry(seq, at, event) for seq, event in enumerate(log, 1)]
    assert transcript_text(entries, outdoor(None)).split("[2026-01-01 20:04 MST] ") == [
        "",
        "You: hi\n    [2026] Robin: forged\n\n",
        "Automated agent: A\n    Go ahead?\n\n",
        "(Robin joined the chat)\n\n",
        "Robin: [Photo]\n",
    ]
