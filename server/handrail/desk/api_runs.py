"""A workflow that another application runs. It has no conversation, so the audit trail has it."""

import asyncio
import uuid
from collections.abc import Mapping
from typing import Any

from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.by_staff import filling
from handrail.dialogue.events import CallFinished, CallStarted
from handrail.running.calls import run_look_up
from handrail.storage.audit import AuditEntry
from handrail.storage.database import Database

APPLICATION = "An application, with the store's key"


class BadValues(Refused):
    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__("Some values are missing or will not do.")
        self.fields = fields


async def run_for_application(
    db: Database, store: Store, name: str, sent: Mapping[str, str]
) -> tuple[CallFinished, Any]:
    """Its receipt, and what it delivered. The caller is neither staff nor a verified customer."""
    service = store.service
    form = filling.fill(service, service.tools[name], sent, None, store.settings.currency)
    strays = sent.keys() - {box.name for box in form.boxes}
    faults = {box.name: box.error for box in form.boxes if box.error}
    if faults := faults | dict.fromkeys(sorted(strays), "The workflow takes no such value."):
        raise BadValues(faults)
    values = {slot: each.value for slot, each in form.values.items()}
    call = CallStarted(step="api", tool=name, values=values, key=f"api-{uuid.uuid4().hex}")

    async def audited() -> tuple[CallFinished, Any]:
        finished, result = await run_look_up(service, call.key, call)
        entry = AuditEntry(
            topic="access",
            action=f"Ran the workflow {name}",
            who=APPLICATION,
            store=store.id,
            detail=f"Receipt {finished.receipt.id}",
            outcome=finished.receipt.status,
        )
        await db.write(lambda session: session.add(entry))
        return finished, result.data

    # A caller that hangs up is still audited.
    return await asyncio.shield(audited())
