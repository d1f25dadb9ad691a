"""Who may decide on a change that needs approval, and what follows from the decision."""

from dataclasses import dataclass

from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.agent import refusal_events
from handrail.dialogue.by_staff.wording import title_of
from handrail.dialogue.calling import key_after
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.events import Event
from handrail.dialogue.view import Approval, View
from handrail.service.cards import Card
from handrail.service.money import Money
from handrail.storage.tables import Staff


@dataclass(frozen=True)
class Awaiting:
    """An approval as one staff member sees it."""

    key: str
    card: Card
    note: str
    changes: bool
    asked_by: str
    """Empty if the customer did."""
    written_since: bool
    may_refuse: bool
    photos: list[str]
    obstacle: str
    """Why they cannot approve it, if they cannot."""


def describe(view: View, approval: Approval, staff: Staff, store: Store) -> Awaiting:
    call, taken = approval.call, _taken(view, staff)
    return Awaiting(
        key=call.key,
        card=approval.card or Card(title=title_of(call.tool)),
        note=approval.verdict.note,
        changes=call.changes,
        asked_by=call.staff.name if call.staff else "",
        written_since=approval.written_since,
        may_refuse=not taken,
        photos=[
            str(value)
            for name, value in call.values.items()
            if (slot := store.service.slots.get(name)) and slot.photo
        ],
        obstacle=taken or _obstacle(approval, staff, store),
    )


def decision(view: View, staff: Staff, store: Store, key: str, approved: bool) -> list[Event]:
    """The decision and what it sets going, to be committed together. Raises `Refused`."""
    approval = view.approval(key)
    if approval is None:
        raise Refused("That is no longer waiting for approval. The transcript shows what happened.")
    if obstacle := _taken(view, staff) or (approved and _obstacle(approval, staff, store)):
        raise Refused(obstacle)
    if view.open_call or view.status == "agent":
        raise Refused("A tool is still running in this conversation. Try again in a moment.")
    call = approval.call
    decided = Decided(
        staff=staff.id,
        name=staff.name,
        call=key,
        tool=call.tool,
        approved=approved,
        resumes=call.staff is None,
    )
    if approved:
        return [decided, call.again(key_after(view, earlier=1))]
    return [decided] if call.staff else refusal_events(store.service, view, decided)


def _taken(view: View, staff: Staff) -> str:
    if view.owner and view.owner.staff != staff.id:
        return f"{view.owner.name} has this conversation, and can decide or transfer it."
    return ""


def _obstacle(approval: Approval, staff: Staff, store: Store) -> str:
    settings, at_stake = store.settings, approval.verdict.at_stake
    if approval.call.tool not in store.service.tools:
        return "The store no longer has that tool."
    limit = settings.staff.approval_limit(staff.role)
    if limit is None or at_stake is None:
        return ""
    most = Money(limit, settings.currency).format(settings.locale)
    if at_stake.currency != settings.currency:
        return f"It is in {at_stake.currency}, and you may only approve up to {most}."
    return f"You may only approve up to {most}." if at_stake.amount > limit else ""
