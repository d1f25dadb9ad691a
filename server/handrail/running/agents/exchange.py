"""A short exchange with an agent, held in memory."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from handrail.running.agents.answers import RULES, Invalid, as_json, form_for, outcome_of
from handrail.running.agents.toolbox import Offer, Toolbox
from handrail.running.reach import Reach
from handrail.service.agents.agent import Agent, Chat, Material, Outcome, may_call
from handrail.service.agents.models import ModelError, Prompt, Reply

T = TypeVar("T")
TOKENS, STEPS = 100_000, 16
DELEGATE_TOKENS, DELEGATE_STEPS = 4000, 8
TRIES = 3
CALLS_A_STEP = 10
DEEPEST = 4
LONGEST_PROMPT = 200_000
CHARACTERS_A_TOKEN = 4


@dataclass(frozen=True)
class AgentsWithin:
    reach: Reach
    extras: Sequence[Offer] = ()
    """Tools that are not the store's."""

    def talk_to(self, agent: Agent, *material: Material, context: str = "") -> "Exchange":
        return Exchange(agent, self, material, context)

    async def delegate(self, agent: Agent, task: str) -> str:
        tokens = DELEGATE_TOKENS if agent.tokens is None else agent.tokens
        steps = DELEGATE_STEPS if agent.steps is None else agent.steps
        outcome = await self.talk_to(replace(agent, tokens=tokens, steps=steps)).order(task)
        if outcome.kind == "answer":
            return outcome.text
        return f"Stopped: {'it had to ask: ' * (outcome.kind == 'question')}{outcome.text}"


class Exchange:
    def __init__(
        self, agent: Agent, within: AgentsWithin, material: Sequence[Material], context: str
    ) -> None:
        self._agent, self._within, self._reach = agent, within, within.reach
        self._material = material
        self._instructions = "\n\n".join(filter(None, [RULES, agent.instructions, context]))
        extras = [offer for offer in within.extras if may_call(agent, offer.name)]
        self._tools = Toolbox(agent, self._reach, [*extras, *map(self._offer, agent.delegates)])
        self._turns: list[tuple[str, ...] | Reply] = []
        self._one_at_a_time = asyncio.Lock()
        self.tokens, self.steps, self.cost = 0, 0, Decimal(0)
        self.calls, self.results = self._tools.calls, self._tools.results
        """Its own calls of the store's tools, and their results by receipt id."""

    async def ask(self, question: str, shape: type[T]) -> T:
        outcome = await self.order(question, shape)
        if outcome.kind == "question":
            raise ModelError(f"The model asked back: {outcome.text}")
        if outcome.kind == "stop":
            raise ModelError(outcome.text)
        return cast(T, outcome.value)

    async def confirm(self, question: str) -> bool:
        return await self.ask(question, bool)

    async def order(self, task: str, shape: type[Any] | None = None) -> Outcome:
        async with self._one_at_a_time:
            try:
                return await self._work_on(task, form_for(shape or str))
            except ModelError as error:
                return Outcome("stop", str(error))

    async def _work_on(self, task: str, form: type[BaseModel]) -> Outcome:
        """A task that ends in a fault leaves no turns behind, so the exchange can go on."""
        opening: dict[str, object] = {"task": task}
        if self._material and not self._turns:
            opening = {"material": [await self._read(each) for each in self._material]} | opening
        turns, tries = [*self._turns, (self._reach.hide(as_json(opening)),)], 0
        while True:
            reply = await self._send(turns, form)
            if reply.calls:
                results = await asyncio.gather(*(self._tools.answer(*x) for x in reply.calls))
                turns += [reply, tuple(results)]
                continue
            try:
                outcome = outcome_of(form, reply.text)
            except Invalid as fault:
                if (tries := tries + 1) == TRIES:
                    raise ModelError(f"The model gave no valid answer in {TRIES} tries.") from None
                turns += [reply, (as_json({"task": "Answer again.", "invalid": str(fault)}),)]
                continue
            self._turns = [*turns, reply]
            given = [[x for x in turns if isinstance(x, tuple)], form.model_json_schema()]
            self._reach.written.add(outcome.value or outcome.text, given)
            return outcome

    async def _send(self, turns: Sequence[tuple[str, ...] | Reply], form: type[BaseModel]) -> Reply:
        agent, specs = self._agent, [offer.spec for offer in self._tools.offers.values()]
        tokens = TOKENS if agent.tokens is None else agent.tokens
        steps = STEPS if agent.steps is None else agent.steps
        schema = form.model_json_schema()
        said = [(x.text, x.calls) if isinstance(x, Reply) else x for x in turns]
        size = len(as_json([self._instructions, said, specs, schema]))
        room = tokens - self.tokens - size // CHARACTERS_A_TOKEN
        if size > LONGEST_PROMPT:
            raise ModelError(f"The input is over the limit of {LONGEST_PROMPT:,} characters.")
        if self._reach.depth > DEEPEST:
            raise ModelError(f"Agents and tools may call each other only {DEEPEST} deep.")
        if self.steps >= steps:
            raise ModelError(f"The agent used up its {steps} steps.")
        if room <= 0:
            raise ModelError(f"The agent would pass its budget of {tokens:,} tokens.")
        self.steps += 1
        prompt = Prompt(
            agent=agent.name,
            instructions=self._reach.hide(self._instructions),
            turns=tuple(turns),
            tools=specs,
            schema=schema,
            max_tokens=room,
            model=agent.model,
        )
        reply = await self._reach.model.reply(prompt)
        self.tokens, self.cost = self.tokens + reply.tokens, self.cost + reply.cost
        if reply.fault:
            raise ModelError(f"The reply could not be used: {reply.fault}.")
        if len(reply.calls) > CALLS_A_STEP:
            raise ModelError(f"The model made more than {CALLS_A_STEP} calls at once.")
        return reply

    async def _read(self, material: Material) -> dict[str, object]:
        if not isinstance(material, Chat):
            return {"text": material}
        if (messages := material.messages) is None:
            messages = await self._reach.chat() if self._reach.chat else ()
        first = 0 if material.last is None else max(0, len(messages) - material.last)
        return {"chat": [{"speaker": who, "text": text} for who, text in messages[first:]]}

    def _offer(self, delegate: Agent) -> Offer:
        async def run(to: Agent, values: dict[str, str]) -> str:
            return await self._within.delegate(to, values["task"])

        about = delegate.description or f"Hands a task to {delegate.name}."
        box = {"description": "The whole task. It sees nothing else."}
        return Offer(f"ask-{delegate.name}", about, {"task": box}, ["task"], partial(run, delegate))
