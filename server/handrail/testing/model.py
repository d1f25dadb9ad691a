"""A model that needs no key."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from handrail.desk.stores import load_store
from handrail.dialogue.desk_events.approvals import Acting, Sum
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.agents.answers import as_json
from handrail.running.agents.exchange import AgentsWithin, Exchange
from handrail.running.calls import reach_of
from handrail.running.identity import Page
from handrail.running.invoking import invoke
from handrail.service.agents.agent import Agent, Material
from handrail.service.agents.models import Prompt, Reply
from handrail.service.tools import Actor, Tool
from handrail.testing.reader import ScriptedReader


class ScriptedModel:
    """Gives its replies in turn, and keeps each prompt in `sent`.

    A reply is an answer, a `Reply`, an error to raise, or a function from the prompt to one of
    those. `by_agent` holds the replies of agents that run at the same time, by name.
    """

    def __init__(
        self, *replies: object, by_agent: Mapping[str, Sequence[object]] | None = None
    ) -> None:
        self.replies = list(replies)
        self._by_agent = {name: list(own) for name, own in (by_agent or {}).items()}
        self.sent: list[Prompt] = []

    @staticmethod
    def calls(tool: str, /, **values: Any) -> Reply:
        return Reply(calls=[(tool, values)])

    @staticmethod
    def asks(question: str) -> Reply:
        return Reply(text=as_json({"question": question}))

    @staticmethod
    def stops(reason: str) -> Reply:
        return Reply(text=as_json({"stop": reason}))

    async def reply(self, prompt: Prompt) -> Reply:
        self.sent.append(prompt)
        if not (script := self._by_agent.get(prompt.agent, self.replies)):
            raise AssertionError(f"The script has no reply left for {prompt.agent}")
        reply = script.pop(0)
        if callable(reply):
            reply = await invoke(reply, prompt)
        if isinstance(reply, Exception):
            raise reply
        return reply if isinstance(reply, Reply) else Reply(text=as_json({"answer": reply}))

    def talk_to(
        self,
        agent: Agent,
        *material: Material,
        store: str | Path,
        context: str = "",
        tools: Sequence[Tool] = (),
        staff: Actor | None = None,
        verified_email: str | None = None,
    ) -> Exchange:
        """On a fresh sandbox. `tools` join the store's, or replace those of the same names."""
        service = load_store(store, None, ScriptedReader(), self).service
        service = replace(service, tools={**service.tools, **{tool.name: tool for tool in tools}})
        acting = proof = None
        if staff:
            limit = Sum(amount=staff.limit.amount, currency=staff.limit.currency)
            acting = Acting(staff=0, name=staff.name, role=staff.role, limit=limit)
        if verified_email:
            until = datetime.max.replace(tzinfo=UTC)
            proof = Verified(email=verified_email, how="token", until=until)
        started = CallStarted(step="0", tool=agent.name, values={}, key="test", staff=acting)
        reach = reach_of(service, "rehearsal", OpenCall(started, False, verified=proof), Page())
        return AgentsWithin(reach).talk_to(agent, *material, context=context)
