"""Calls a service's tools through the real pipeline, with no conversation around them."""

import uuid

from handrail.desk.rehearsal import FOR_EVER
from handrail.dialogue.desk_events.identity import Verified
from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.calls import run_call


async def call_tool(service, tool, values, *, key=None, consented=True, returns=(), **options):
    started = CallStarted(
        step="0",
        tool=tool,
        values=values,
        key=key or uuid.uuid4().hex,
        changes=service.tools[tool].changes,
    )
    proof = None
    if service.tools[tool].identity == "verified":
        proof = Verified(email=values["email"], how="code", until=FOR_EVER)
    call = OpenCall(started, consented, verified=proof, returns=returns)
    return await run_call(service, "conversation", call, **options)
