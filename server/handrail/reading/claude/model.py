"""Claude as the model behind agents."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import anthropic

from handrail.dialogue.questions import ReaderError
from handrail.reading.claude.api import UNSEEN_PROMPT, ClaudeApi, Sent
from handrail.reading.claude.settings import ModelSettings
from handrail.reading.hosted.api import Usage
from handrail.reading.hosted.batch import as_json
from handrail.reading.hosted.meter import Meter
from handrail.service.agents.models import ModelError, Prompt, Reply
from handrail.service.hooks import Setup, SetupError


class ClaudeModel:
    def __init__(self, api: ClaudeApi, setup: Setup[ModelSettings]) -> None:
        self._api, self._settings = api, setup.settings
        self._meter = Meter(api, setup, "model")
        api.client()  # The first loads half of the SDK, which would stall the loop that serves.

    async def reply(self, prompt: Prompt) -> Reply:
        request: dict[str, Any] = {
            "model": prompt.model or self._settings.model,
            "max_tokens": min(prompt.max_tokens, self._settings.max_tokens),
            "system": prompt.instructions,
            "messages": list(_messages(prompt)),
            "schema": anthropic.transform_schema(dict(prompt.schema)),
        } | ({"tools": prompt.tools} if prompt.tools else {})
        most = Usage(len(as_json(request).encode()) + UNSEEN_PROMPT, request["max_tokens"])
        try:
            prices = self._settings.prices(prompt.model)
            sent: Sent = await self._meter.ask(partial(self._api.send, **request), most, prices)
        except (ReaderError, SetupError) as error:
            raise ModelError(str(error)) from None
        usage, uses = sent.usage or Usage(), sent.blocks("tool_use")
        wants_tools = sent.stop == "tool_use" and uses
        return Reply(
            text=sent.text,
            calls=[(use.name, use.input) for use in uses] if wants_tools else (),
            tokens=usage.tokens,
            cost=usage.cost(prices),
            fault="" if wants_tools else sent.fault or ("" if sent.text else "it was empty"),
            raw=sent,
        )


def _messages(prompt: Prompt) -> Iterator[dict[str, Any]]:
    """A reply goes back as it came, thinking and all: the service refuses an edited one."""
    ids: list[str] = []
    for turn in prompt.turns:
        if isinstance(turn, Reply):
            ids = [use.id for use in turn.raw.blocks("tool_use")]
            blocks = [block.model_dump(exclude_unset=True) for block in turn.raw.content]
            yield {"role": "assistant", "content": blocks}
        elif ids:
            results = [
                {"type": "tool_result", "tool_use_id": id, "content": text}
                for id, text in zip(ids, turn, strict=True)
            ]
            yield {"role": "user", "content": results}
        else:
            yield {"role": "user", "content": turn[0]}
