"""Calls a service's tools through the real pipeline, with no conversation around them."""

import uuid

from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.calls import run_call


async def call_tool(service, tool, values, *, key=None, consented=True, **options):
    started = CallStarted(
        step="0",
        tool=tool,
        values=values,
        key=key or uuid.uuid4().hex,
        changes=service.tools[tool].changes,
    )
    return await run_call(service, "conversation", OpenCall(started, consented), **options)
