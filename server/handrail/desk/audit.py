"""The trail of everything that moved money or changed access."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import partial
from typing import Any

from sqlalchemy import bindparam, insert
from sqlmodel import Session, col, or_, select, update

from handrail.desk.blanking import MONEY_SLOTS
from handrail.desk.parts import Part
from handrail.desk.state import State
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.triage import Blocked
from handrail.storage.appends import Write
from handrail.storage.audit import AuditEntry
from handrail.storage.log import Entry
from handrail.storage.statements import Statement
from handrail.storage.tables import table_of

CUSTOMER = "Customer, through the agent"
PAGE = 50
_rows = table_of(AuditEntry)
_BLANK = {name: x.default for name, x in AuditEntry.model_fields.items() if name != "id"}
_ADD = Statement(insert(_rows))
_OF_CALL = Statement(
    select(AuditEntry.id, AuditEntry.amount)
    .filter_by(conversation=bindparam("conversation"), call=bindparam("call"))
    .order_by(col(AuditEntry.id))
)
_AMEND = Statement(update(_rows).where(_rows.c.id == bindparam("entry")))


@dataclass(frozen=True)
class Filters:
    topic: str = ""
    store: str = ""
    words: str = ""
    """Part of a name, an action, a detail, an order or a conversation's id."""
    since: date | None = None
    until: date | None = None
    """Both days are included, and are in UTC."""


class Audit(Part):
    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        writes = [write for entry in entries if (write := self._write_for(state, entry, entries))]
        return (lambda session: [write(session) for write in writes]) if writes else None

    def erase(self, session: Session, conversation: str) -> None:
        session.exec(update(AuditEntry).filter_by(conversation=conversation).values(order_id=""))

    async def page(
        self, filters: Filters, before: int | None = None, size: int = PAGE
    ) -> list[AuditEntry]:
        """The latest first. Paging by id, so that new entries shift nothing."""
        query = select(AuditEntry).order_by(col(AuditEntry.id).desc()).limit(size)
        if before is not None:
            query = query.where(AuditEntry.id < before)
        if filters.topic:
            query = query.where(AuditEntry.topic == filters.topic)
        if filters.store:
            query = query.where(AuditEntry.store == filters.store)
        if filters.since:
            query = query.where(AuditEntry.at >= datetime.combine(filters.since, time.min, UTC))
        if filters.until:
            query = query.where(AuditEntry.at <= datetime.combine(filters.until, time.max, UTC))
        for word in filters.words.split():
            names = ("who", "approver", "action", "detail", "order_id", "conversation")
            columns = [col(getattr(AuditEntry, name)) for name in names]
            query = query.where(or_(*(each.icontains(word, autoescape=True) for each in columns)))
        return await self.core.db.read(lambda session: list(session.exec(query)))

    async def pages(self, filters: Filters) -> AsyncIterator[list[AuditEntry]]:
        before = None
        while entries := await self.page(filters, before, 1000):
            yield entries
            before = entries[-1].id

    def _write_for(self, state: State, entry: Entry, beside: Sequence[Entry]) -> Write | None:
        store = self.core.stores.get(state.store)

        def add(session: Session, **fields: Any) -> None:
            fields |= {"at": entry.at, "store": state.store, "conversation": state.conversation}
            _ADD.run(session, _BLANK | fields)

        match entry.event:
            case e.CallStarted(changes=True) as call:
                currency = store.settings.currency if store else ""
                return partial(add, **_change(call, currency, beside))
            case e.CallFinished() as finished:
                tool = store and store.service.tools.get(finished.tool)
                if tool and not tool.changes:
                    return None
                return partial(_settle, conversation=state.conversation, finished=finished)
            case Decided() as decided:
                return lambda s: add(s, **_decision(s, state.conversation, decided))
            case Blocked(staff=staff, name=name, blocked=blocked):
                action = "Blocked a visitor" if blocked else "Unblocked a visitor"
                return partial(add, topic="access", action=action, who=name, staff=staff)
        return None


def _change(call: e.CallStarted, currency: str, beside: Sequence[Entry]) -> dict[str, Any]:
    amount = next((str(call.values[slot]) for slot in MONEY_SLOTS if call.values.get(slot)), "")
    decisions = [entry.event for entry in beside if isinstance(entry.event, Decided)]
    return {
        "topic": "money" if amount else "change",
        "action": call.tool,
        "who": call.staff.name if call.staff else CUSTOMER,
        "staff": call.staff.staff if call.staff else None,
        "approver": next((each.name for each in decisions if each.call == call.approval), ""),
        "order_id": str(call.values.get("order_id") or ""),
        "amount": amount,
        "currency": currency if amount else "",
        "call": call.key,
        "outcome": "started",
    }


def _entry_of(session: Session, conversation: str, call: str) -> AuditEntry | None:
    return session.exec(select(AuditEntry).filter_by(conversation=conversation, call=call)).first()


def _settle(session: Session, conversation: str, finished: e.CallFinished) -> None:
    for entry, amount in _OF_CALL.rows(session, conversation=conversation, call=finished.key)[:1]:
        news = {"entry": entry, "outcome": finished.receipt.status}
        if finished.return_ and not (finished.refunded or finished.credited):
            detail = f"Return {finished.return_.state}. Nothing was paid here."
            news |= {"topic": "change", "detail": detail}
        elif (at_stake := finished.at_stake) and not amount:
            news |= {
                "topic": "money",
                "amount": str(at_stake.amount),
                "currency": at_stake.currency,
            }
        _AMEND.run(session, news)


def _decision(session: Session, conversation: str, decided: Decided) -> dict[str, Any]:
    asked = _entry_of(session, conversation, decided.call)
    about = asked.model_dump(include={"topic", "order_id", "amount", "currency"}) if asked else {}
    return {
        "topic": "change",
        **about,
        "action": decided.tool,
        "who": decided.name,
        "staff": decided.staff,
        "outcome": "approved" if decided.approved else "refused",
    }
