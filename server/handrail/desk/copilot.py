"""A model's help for staff: a summary, a draft or an answer. None of it reaches the customer."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

from handrail.desk.conversations import check_message
from handrail.desk.parts import Core, Part
from handrail.desk.refusals import Refused
from handrail.desk.research import Research
from handrail.desk.stores import Store
from handrail.dialogue.by_staff.case_file import case_file
from handrail.dialogue.calling import key_after
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked, Task
from handrail.dialogue.events import Value
from handrail.running.agents.answers import as_json
from handrail.running.agents.chats import messages_in
from handrail.running.agents.exchange import AgentsWithin
from handrail.running.reach import Reach
from handrail.service.agents.agent import Agent, Chat, Outcome
from handrail.service.receipts import Receipt
from handrail.service.tools import Result
from handrail.storage.tables import Staff

log = logging.getLogger(__name__)
DEADLINE = 120
MESSAGES_READ = 60
LONGEST_ANSWER = 8000
INSTRUCTIONS = """\
You help a staff member of {store} with one customer's chat. With the chat comes its case file. \
Only a receipt whose status is ok shows that something was done; what is proposed or owed has not \
been. Look up what you need, and never guess an amount or a date. Write plain text, not Markdown."""
TASKS: dict[Task, str] = {
    "summarize": "Summarize the chat for a colleague in a few short lines: what the customer "
    "wants, what has been found and done, and what is still open.",
    "draft": "Draft the next reply, which the staff member will edit and send in their own name. "
    "Give only its text, in the customer's language and under 1,500 characters. Promise nothing "
    "that the evidence does not support, and mention no other customer or private matter.",
    "ask": "Answer the staff member's question, and say which look-up shows it.",
}


class Copilot(Part):
    def __init__(self, core: Core, research: Research) -> None:
        super().__init__(core)
        self._research = research

    async def ask(self, conversation: str, staff: Staff, task: Task, text: str) -> None:
        """Returns once the request is logged. The answer follows it there."""
        store = await self._research.admit(conversation, staff)
        if store.lacks_model:
            raise Refused(store.lacks_model)
        if task == "ask" and not text.strip():
            raise Refused("Type your question first.")
        text = check_message(text, task) if text.strip() else ""
        asked = await self._research.begin(
            conversation,
            lambda view: CopilotAsked(
                staff=staff.id, name=staff.name, key=key_after(view), task=task, text=text
            ),
        )
        self._research.keep(asked.key, self._answer(store, conversation, staff, asked.key))

    async def _answer(self, store: Store, conversation: str, staff: Staff, key: str) -> None:
        text, problem = "", "It was stopped."
        try:
            async with asyncio.timeout(DEADLINE):
                outcome = await self._work(store, conversation, staff, key)
            said = outcome.text.strip()[:LONGEST_ANSWER]
            if outcome.kind == "answer":
                text, problem = said, "" if said else "The copilot gave an empty answer."
            else:
                problem = f"The copilot asks: {said}" if outcome.kind == "question" else said
        except TimeoutError:
            problem = f"The copilot gave no answer in {DEADLINE} seconds."
        except Exception:
            log.exception("The copilot failed in conversation %s", conversation)
            problem = "The copilot failed. The server's log has the cause."
        finally:
            answered = CopilotAnswered(key=key, text=text, problem=problem)
            await self._research.end(conversation, answered)

    async def _work(self, store: Store, conversation: str, staff: Staff, key: str) -> Outcome:
        events = await self.core.conversations.events(conversation)
        # As the log has it, with card numbers masked.
        asked = next(x for x in events if isinstance(x, CopilotAsked) and x.key == key)
        own = [INSTRUCTIONS.format(store=store.settings.name), store.settings.copilot.instructions]
        exchange = AgentsWithin(self._reach(store, conversation, staff, key)).talk_to(
            Agent("copilot", "\n\n".join(filter(None, own))),
            Chat(messages_in(events), last=MESSAGES_READ),
            as_json(case_file(events, with_notes=asked.task != "draft")),
            context=f"Today is {store.today()}.",
        )
        words = f"\n\nThey wrote: {asked.text}" if asked.text else ""
        return await exchange.order(f"{TASKS[asked.task]} Their name is {staff.name}.{words}")

    def _reach(self, store: Store, conversation: str, staff: Staff, key: str) -> Reach:
        service, research = store.service, self._research

        async def call(name: str, chosen: dict[str, Any]) -> tuple[Result, Receipt]:
            if key not in (await self.core.conversations.view(conversation)).beside:
                raise asyncio.CancelledError  # Cancelled from another process, or erased.
            values = {slot: Value(value=x, label=str(x)) for slot, x in chosen.items()}
            tool = service.tools[name]
            started = await research.start(store, conversation, staff, tool, values, key)
            finished, result = await research.carry_out(store, conversation, started)
            return replace(result, note=finished.note), finished.receipt

        # There is nothing to hide, since its tools are given nothing of the customer's page.
        return Reach(service, service.tools, call, str, service.model, by_staff=True)
