"""How each event moves the view. It needs the events alone: no service and no plugin code."""

from collections.abc import Iterable
from itertools import chain
from typing import Literal

from handrail.dialogue import events as e
from handrail.dialogue import fold_calls
from handrail.dialogue.desk_events.approvals import Confirmed, Decided, Proposed
from handrail.dialogue.desk_events.articles import Quoted, Searched
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.dialogue.desk_events.memory import ChatRecalled, DetailForgotten, DetailOffered
from handrail.dialogue.desk_events.runs import RunCancelled
from handrail.dialogue.desk_events.triage import ClosedIdle, Released
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.desk_events.visitors import ContextSet, PhotoSent
from handrail.dialogue.memory import held
from handrail.dialogue.questions import Utterance
from handrail.dialogue.view import Draft, Message, Pending, Queued, Request, View

MESSAGES_KEPT = 12
UTTERANCES_KEPT = 40
CANDIDATES_KEPT = 60
UNDOS_KEPT = 10
BESIDE_KEPT = 50


def fold(events: Iterable[e.Event]) -> View:
    view = View()
    for event in events:
        apply(view, event)
    return view


def apply(view: View, event: e.Event) -> None:
    view.seq += 1
    match event:
        case e.Opened():
            view.conversation = event.conversation
        case Pinned():
            view.pinned = event
        case e.CustomerSaid():
            _customer_said(view, event)
        case PhotoSent(staff=None):
            view.photo = event.photo
        case e.Heard():
            _heard(view, event)
        case e.Read() if event.reading.slot and view.request and view.latest:
            view.request.read_through[event.reading.slot] = view.latest[-1].seq
        case Searched():
            view.unquoted = event.passages
            view.searched_for = view.latest if event.passages else view.searched_for
        case Quoted():
            _quoted(view, event)
        case e.Flagged():
            view.flagged = True
        case e.Missed():
            (view.request or view).misses[event.about] = view.missed(event.about) + 1
        case e.RequestQueued():
            view.queue += (Queued(event.intent, view.latest, event.words, guessed=event.guessed),)
        case e.RequestStarted():
            _request_started(view, event)
            assert view.in_hand
            view.in_hand.shape = event.shape
        case e.RequestSplit() if view.request:
            _request_split(view, view.request, event)
        case e.RequestEnded():
            _request_ended(view, event)
        case e.ValueSet() | e.ValueDoubted() | e.ValueCleared() if view.request:
            _value_moved(view, view.request, event)
        case e.RecordsEdited() if view.request:
            _records_edited(view.request, event)
        case e.StepEnded() if view.in_hand:
            view.in_hand.steps[event.step] = event
            view.in_hand.misses.pop("confirm", None)
        case e.StepsUndone() if view.request:
            for step in event.steps:
                view.request.steps.pop(step, None)
                view.request.results.pop(step, None)
        case e.AgentSaid():
            _note(view, "agent", event.card.as_text() if event.card else event.text)
            view.just_said += (event,)
        case e.Asked():
            _note(view, "agent", "\n".join([*(c.as_text() for c in event.cards), event.text]))
            view.end_turn()
            view.pending, view.just_said = Pending(view.seq, event, view.just_said), ()
        case e.Consented() if view.pending and view.pending.seq == event.read_back:
            asked, view.pending = view.pending.asked, None
            steps = [change.step for change in asked.changes]
            view.consented = asked.changes
            view.agreed_cards = tuple(zip(steps, asked.cards, strict=False))
        case e.CallStarted(beside=True) | CopilotAsked():
            view.beside = (*view.beside, event.key)[-BESIDE_KEPT:]
        case e.CallFinished() | CopilotAnswered() if event.key in view.beside:
            view.beside = tuple(key for key in view.beside if key != event.key)
        case e.CallStarted():
            fold_calls.call_started(view, event)
        case e.CallFinished():
            fold_calls.call_finished(view, event)
        case Proposed() | Confirmed() | Decided():
            fold_calls.staff_acted(view, event)
        case RunCancelled():
            view.cancelled_call = event.call
        case e.StaffSaid():
            _note(view, "staff", event.text)
        case e.Ended() | e.HandedOff() | e.Claimed() | e.HandedBack() | e.Resolved():
            _changed_hands(view, event)
        case Released() | ClosedIdle():
            _changed_hands(view, event)
        case Verified():
            _verified(view, event)
        case Lapsed():
            view.verified = None
        case DetailOffered() | DetailForgotten() | ChatRecalled():
            held.apply(view, event)
        case ContextSet():
            view.context = tuple(event.values.items())
        case Erased():
            vars(view).update(vars(View(view.conversation, view.seq, status="resolved")))


def _note(view: View, speaker: Literal["customer", "agent", "staff"], text: str) -> None:
    view.transcript = (*view.transcript, Utterance(speaker, text))[-UTTERANCES_KEPT:]


def _customer_said(view: View, said: e.CustomerSaid) -> None:
    _note(view, "customer", said.text)
    fold_calls.customer_wrote(view)
    if view.status == "resolved":
        view.status, view.handoff = "agent", None
    if view.status == "agent":
        message = Message(view.seq, said.text, said.seen, said.press, tuple(said.filled.items()))
        view.unread = (*view.unread, message)[-MESSAGES_KEPT:]


def _verified(view: View, verified: Verified) -> None:
    view.verified, view.code = verified, "used" if verified.how == "code" else view.code
    view.candidates = view.without_other_addresses(view.candidates)


def _heard(view: View, heard: e.Heard) -> None:
    view.latest, view.unread = view.unread, ()
    view.candidates = (*view.candidates, *view.without_other_addresses(heard.candidates))[
        -CANDIDATES_KEPT:
    ]
    if view.request:
        view.request.messages = (*view.request.messages, *view.latest)[-MESSAGES_KEPT:]
    else:
        view.loose = (*view.loose, *view.latest)[-MESSAGES_KEPT:]


def _quoted(view: View, quoted: Quoted) -> None:
    view.unquoted = view.unquoted[1:]
    if quoted.alone and view.request:
        view.request.messages = tuple(m for m in view.request.messages if m not in view.latest)
    elif quoted.alone:
        view.loose, view.misses = tuple(m for m in view.loose if m not in view.latest), {}


def _request_started(view: View, started: e.RequestStarted) -> None:
    if started.aside:
        view.aside = Request(started.intent)
        return
    if pick := next((q for q in view.queue if q.intent == started.intent and q.given), None):
        view.request = Request(started.intent, pick.messages, given=dict(pick.given))
        view.queue = tuple(q for q in view.queue if q is not pick)
        return
    queued = [message for q in view.queue if q.intent == started.intent for message in q.messages]
    messages = tuple(dict.fromkeys((*queued, *view.loose))) or view.latest
    view.request = Request(started.intent, messages[-MESSAGES_KEPT:], started.words)
    for waiting in view.queue:
        view.request.drafts.update(waiting.drafts if waiting.intent == started.intent else ())
    view.queue = tuple(q for q in view.queue if q.intent != started.intent)
    view.loose, view.misses = (), {}


def _request_split(view: View, request: Request, split: e.RequestSplit) -> None:
    def own(pick: e.Pick) -> tuple[Message, ...]:
        # Numbered before any real message, so that it has no candidates and is read once.
        return (Message(1, pick.words),) if pick.words else ()

    first, *rest = split.picks
    request.messages = own(first)
    queued = (
        Queued(request.intent, own(pick), given=(*split.shared.items(), (split.slot, pick.name)))
        for pick in rest
    )
    view.queue = (*queued, *view.queue)


def _request_ended(view: View, ended: e.RequestEnded) -> None:
    if view.aside and view.aside.intent == ended.intent:
        view.aside, view.last_intent = None, ended.intent
    elif view.request and view.request.intent == ended.intent:
        if ended.outcome == "paused":
            # The message that changed the topic belongs to the new request.
            own = tuple(m for m in view.request.messages if m not in view.latest)
            drafts = tuple(view.request.drafts.items())
            view.queue += (Queued(ended.intent, own, paused=True, drafts=drafts),)
        _forget_request(view)
    else:
        view.queue = tuple(q for q in view.queue if q.intent != ended.intent)


def _forget_request(view: View) -> None:
    if view.request:
        view.last_intent = view.request.intent
    # Of a filled slot's old candidates, only the one that was used is worth offering again.
    still_wanted = {m.seq for m in chain(view.latest, *(each.messages for each in view.queue))}
    view.candidates = tuple(
        c
        for c in view.candidates
        if c.slot not in view.values
        or c.value == view.values[c.slot].value
        or c.message in still_wanted
    )
    view.values = {slot: value for slot, value in view.values.items() if value.keep}
    view.request = view.aside = None
    view.recalled_order = view.photo = ""


def _value_moved(
    view: View, request: Request, event: e.ValueSet | e.ValueDoubted | e.ValueCleared
) -> None:
    slot = event.slot
    doubt = request.doubts.pop(slot, None)
    if isinstance(event, e.ValueDoubted):
        request.doubts[slot] = event
    elif isinstance(event, e.ValueSet):
        view.values[slot] = event
        view.photo = "" if event.source == "photo" else view.photo
        request.given.pop(slot, None)
        request.misses.pop(f"slot:{slot}", None)
        request.misses.pop(f"check:{slot}", None)
        request.misses.pop("confirm", None)
        if view.latest:
            request.read_through[slot] = view.latest[-1].seq
    else:
        old = doubt or view.values.pop(slot, None)
        if event.rejected and old:
            view.candidates = tuple(
                c for c in view.candidates if (c.slot, c.value) != (slot, old.value)
            )
        rivals = doubt and any(c.slot == slot for c in view.candidates)
        if rivals or not event.rejected:
            request.read_through.pop(slot, None)


def _records_edited(request: Request, edited: e.RecordsEdited) -> None:
    old = request.drafts.get(edited.slot, Draft())
    *earlier, before = old.earlier if edited.undid else (*old.earlier, old.records)
    if edited.records != before:
        earlier.append(before)
    if (edited.records, edited.done) != (old.records, old.done):
        request.misses.pop("repeat", None)
    request.drafts[edited.slot] = Draft(
        edited.records, tuple(earlier[-UNDOS_KEPT:]), edited.focus, edited.done, edited.in_doubt
    )


def _changed_hands(view: View, event: e.Event) -> None:
    view.end_turn()
    view.unread, view.just_said, view.owner, view.proposal = (), (), None, None
    view.calls_in_a_row = 0
    match event:
        case e.HandedOff(to="inbox"):
            view.status, view.handoff = "waiting", event
        case Released():
            view.status = "waiting"
        case e.Claimed():
            view.status, view.owner = "claimed", event
        case _:
            _forget_request(view)
            view.queue, view.loose, view.misses, view.approvals = (), (), {}, ()
            view.handed_back = isinstance(event, e.HandedBack)
            view.status = "agent" if view.handed_back else "resolved"
            view.handoff = event if isinstance(event, e.HandedOff) else view.handoff
