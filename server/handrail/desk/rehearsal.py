"""A conversation held in memory, on a fresh copy of the sandbox. Nothing is stored or sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from handrail.desk.identity.code_calls import RehearsedCodes, with_code_tools
from handrail.desk.memory.rehearsed import RehearsedMemory
from handrail.desk.stores import Store, load_store
from handrail.desk.visitors import context_news
from handrail.dialogue import events as e
from handrail.dialogue import verifying
from handrail.dialogue.agent import opening
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.desk_events.runs import NodeRun, Progressed
from handrail.dialogue.desk_events.visitors import PhotoSent
from handrail.dialogue.fold import apply
from handrail.dialogue.questions import Reader
from handrail.dialogue.readings import Reading
from handrail.dialogue.view import View
from handrail.running.agents.chats import messages_in
from handrail.running.calls import run_call
from handrail.running.identity import Page
from handrail.running.intake import fit_for_the_log
from handrail.running.turns import take_turn
from handrail.running.workflows.engine import Oversight
from handrail.running.workflows.progress import progress_events
from handrail.service.agents.models import Model
from handrail.service.returns import Return
from handrail.service.slots import base_name
from handrail.service.workflows.nodes import Node
from handrail.service.workflows.observers import Observer

Kind = TypeVar("Kind")
PHOTO = "/photo"
"""The message that stands for sending one."""
FOR_EVER = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """What the agent did with a message, in the terms of the rehearsal protocol."""

    action: str
    intent: str | None
    slots: list[str]
    values: dict[str, Any]
    changes: list[dict[str, Any]]
    choices: list[dict[str, str]]
    messages: list[str]
    calls: list[dict[str, Any]]
    reason: str | None

    @property
    def said(self) -> str:
        return "\n".join(self.messages)


class Rehearsal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.log: list[e.Event] = []
        self.view = View()
        self.observers: list[Observer] = []
        self._since = 0
        self.memory = RehearsedMemory(store)
        self._page, self._codes = Page(), RehearsedCodes(store)
        self._append(opening(store.service, "rehearsal"))

    def sign_in(self, email: str, token: str = "rehearsal") -> None:
        """Go on as a customer whom the shop has vouched for."""
        self._page = replace(self._page, token=token)
        self._append([Verified(email=email.lower(), how="token", until=FOR_EVER)])

    def remember(self, email: str, /, **values: str | Mapping[str, str]) -> None:
        """As if that customer had given these in an earlier chat. Raises `ValueError`."""
        self.memory.give_details(email.lower(), values)

    def remember_chat(self, earlier: "Rehearsal", days_ago: int = 1) -> None:
        """Make another rehearsal a past chat of whoever was verified in it."""
        self.memory.give_chat(earlier.log, days_ago)

    def set_context(self, **values: str) -> None:
        """As the shop's page would."""
        self._page = replace(self._page, context=values)
        self._append(context_news(self.store, values, self.view))

    async def send(self, *texts: str) -> Exchange:
        """Say something, or several things at once, and run every tool that follows."""
        seen = self.view.seq
        said = [
            e.CustomerSaid(text=text, client_id=str(number), seen=seen)
            for number, text in enumerate(texts, seen)
        ]
        return await self.receive(*said)

    async def receive(self, *events: e.Event) -> Exchange:
        store, view = self.store, self.view
        self._since = view.seq
        for event in events:
            if isinstance(event, e.CustomerSaid) and event.text.strip() == PHOTO:
                sent = PhotoSent(photo="rehearsed", width=1, height=1, client_id=event.client_id)
                self._append([sent, e.AgentSaid(text=store.line("photo"))])
                continue
            said = isinstance(event, e.CustomerSaid) and fit_for_the_log(store.service, view, event)
            self._append([said or event])
        while view.needs_turn:
            memory = self.memory.for_turn(view)
            self._append(
                await take_turn(
                    store.service, store.reader, view, store.today(), memory, store.search
                )
            )
            if call := view.open_call:
                service, call = store.service, replace(call, returns=self._returns)
                if call.started.step == verifying.STEP:
                    service = with_code_tools(service, self._codes)
                oversight = Oversight(
                    partial(self._progress, call.started.key),
                    observers=self.observers,
                    chat=self._chat,
                )
                finished = await run_call(
                    service, view.conversation, call, page=self._page, oversight=oversight
                )
                self._append([finished])
        return self.last

    @property
    def _returns(self) -> tuple[Return, ...]:
        kept = (x.return_ for x in self.log if isinstance(x, e.CallFinished) and x.return_)
        return tuple({each.key: each for each in kept}.values())

    async def _chat(self) -> list[tuple[str, str]]:
        return messages_in(self.log)

    async def _progress(self, key: str, node: Node, run: NodeRun) -> None:
        self._append(progress_events(self.store.service, self.view, key, node, run))

    @property
    def readings(self) -> list[Reading]:
        """Those behind the last exchange."""
        return [read.reading for read in self._recent(e.Read)]

    @property
    def last(self) -> Exchange:
        view = self.view
        asked = view.pending.asked if view.pending else None
        action = asked.action if asked else "done" if view.status == "resolved" else "handoff"
        if not asked and isinstance(self.log[-1], e.HandedOff):
            action = "handoff"  # Also when it goes to no inbox, and so ends the chat.
        slots = list(asked.slots) if asked else []
        doubts = view.request.doubts if view.request and action == "check-value" else {}
        ok = {each.key for each in self._recent(e.CallFinished) if each.receipt.status == "ok"}
        return Exchange(
            action=action,
            intent=view.in_hand.intent if view.in_hand else view.last_intent,
            slots=[base_name(slot) for slot in slots] if action == "ask" else [],
            values={base_name(slot): doubts[slot].value for slot in slots if slot in doubts},
            changes=[_as_call(change) for change in asked.changes] if asked else [],
            choices=[choice.model_dump() for choice in asked.choices] if asked else [],
            messages=messages_of(self.log[self._since :]),
            calls=[
                _as_call(call) | {"ok": call.key in ok, "changes": call.changes}
                for call in self._recent(e.CallStarted)
                if not call.probe
            ],
            reason=view.handoff.reason if view.handoff and action == "handoff" else None,
        )

    def _recent(self, kind: type[Kind]) -> list[Kind]:
        return [event for event in self.log[self._since :] if isinstance(event, kind)]

    def _append(self, events: Sequence[e.Event]) -> None:
        for event in events:
            self.log.append(event)
            apply(self.view, event)
        self.memory.follow(self.view, events)


def rehearse(
    store: str | Path, reader: Reader | None = None, model: Model | None = None
) -> Rehearsal:
    """Start a chat with a store, by its folder or an example's name.

    Without a reader, the store's own is loaded. Raises `DefinitionError` or `ReaderError`.
    """
    loaded = load_store(store, None, reader, model)
    if reader is None:
        loaded.prepare_reader()
    return Rehearsal(loaded)


def _as_call(change: e.Change) -> dict[str, Any]:
    return {"tool": change.tool, "values": change.values}


def messages_of(events: Sequence[e.Event]) -> list[str]:
    messages: list[str] = []
    for event in events:
        if isinstance(event, e.AgentSaid):
            messages.append(event.card.as_text() if event.card else event.text)
        elif isinstance(event, Progressed) and event.text:
            messages.append(event.text)
        elif isinstance(event, e.Asked):
            messages += [*(card.as_text() for card in event.cards), event.text]
            messages += [f"  {field.label}: {field.error or field.value}" for field in event.fields]
    return messages
