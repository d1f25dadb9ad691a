"""How calls move the view. Here a call is matched to its yes and its approval, each used once."""

from dataclasses import replace

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Confirmed, Decided, Proposed
from handrail.dialogue.view import Approval, OpenCall, Proposal, View
from handrail.service.identity import SEND_CODE

APPROVALS_KEPT = 5


def staff_acted(view: View, event: Proposed | Confirmed | Decided) -> None:
    proposal = view.proposal
    match event:
        case Proposed():
            view.proposal = Proposal(view.seq, event)
        case Confirmed() if proposal and proposal.is_for(event.staff, event.read_back):
            view.proposal, view.confirmed = None, proposal.proposed
        case Decided() if approval := view.approval(event.call):
            view.approvals = tuple(each for each in view.approvals if each is not approval)
            if event.resumes:
                view.end_turn()
                view.status, view.owner, view.resumed = "agent", None, True
                view.approvals, view.proposal = (), None
            view.granted = approval if event.approved else None


def call_started(view: View, started: e.CallStarted) -> None:
    granted, confirmed, rest = view.granted, view.confirmed, view.consented[1:]
    call = OpenCall(started, consented=False)
    if started.approval:
        if granted and granted.call.again(started.key) == started:
            call = OpenCall(started, True, granted.card, granted.verdict)
    elif started.staff:
        view.staff_called_at = view.seq
        asked = (started.staff.staff, started.tool, started.values)
        if confirmed and (confirmed.staff, confirmed.tool, confirmed.values) == asked:
            call = OpenCall(started, True, confirmed.card)
    else:
        view.calls_in_a_row += 1
        agreed = [(change.step, change.tool, change.values) for change in view.consented[:1]]
        if agreed == [(started.step, started.tool, started.values)]:
            call = OpenCall(started, True, dict(view.agreed_cards).get(started.step))
    # What staff do in a chat that the agent still has leaves its question standing.
    standing = view.pending if started.staff else None
    view.end_turn()
    view.pending = standing
    view.open_call = replace(call, verified=view.verified)
    view.consented = rest if call.consented else ()
    if started.tool == SEND_CODE:
        view.code = "out"


def call_finished(view: View, finished: e.CallFinished) -> None:
    call = view.open_call
    if call is None or call.started.key != finished.key:
        return  # A late receipt: it stays in the log, and the chat has moved on.
    view.open_call = None
    if finished.receipt.status == "needs_approval" and view.status != "resolved":
        _await_approval(view, call, finished)
    if view.status != "agent" or call.started.staff:
        return
    view.finished = (call.started, finished)
    if view.in_hand and finished.receipt.status == "ok":
        view.in_hand.results[call.started.step] = finished


def customer_wrote(view: View) -> None:
    view.calls_in_a_row = 0
    view.approvals = tuple(replace(each, written_since=True) for each in view.approvals)


def _await_approval(view: View, call: OpenCall, verdict: e.CallFinished) -> None:
    started = call.started
    if started.probe or (started.changes and not call.consented):
        return
    asked = (started.step, started.tool, started.values)
    others = [a for a in view.approvals if (a.call.step, a.call.tool, a.call.values) != asked]
    approval = Approval(started, verdict, call.card, written_since=bool(view.unread))
    view.approvals = (*others, approval)[-APPROVALS_KEPT:]
