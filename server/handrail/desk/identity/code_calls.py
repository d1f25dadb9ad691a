"""Sending and checking a code are tool calls, with a deadline and a receipt like any other."""

from dataclasses import replace
from typing import Protocol

from handrail.desk.config.identity import IdentitySettings
from handrail.desk.stores import Store
from handrail.service.identity import CHECK_CODE, CODE, EMAIL, SEND_CODE
from handrail.service.services import CheckedService
from handrail.service.tools import Call, Result, Tool

SEND_TIMEOUT = 30
REHEARSAL_CODE = "123456"
NO_MAIL = Result(ok=False, note="No code was sent: the store has no mail server in [email].")
EXPIRED = Result(ok=False, say="code.expired", mend=[EMAIL], note="The code had run out.")


class Codes(Protocol):
    async def send(self, call: Call) -> Result: ...

    async def check(self, call: Call) -> Result: ...


def with_code_tools(service: CheckedService, codes: Codes) -> CheckedService:
    send = Tool(
        SEND_CODE,
        "Email a code.",
        run=codes.send,
        needs=[EMAIL],
        gives=["sent_to", "code"],
        timeout=SEND_TIMEOUT,
    )
    check = Tool(
        CHECK_CODE,
        "Check the code.",
        run=codes.check,
        needs=[EMAIL, CODE.name],
        gives=["left", "minutes"],
    )
    return replace(service, tools={SEND_CODE: send, CHECK_CODE: check})


def typed_code(call: Call) -> str:
    return str(call[CODE.name]["code"])


def outcome(right: bool, tries: int, limits: IdentitySettings) -> Result:
    """`tries` counts this one."""
    if right:
        return Result(say="code.right", facts={"minutes": limits.verified_minutes})
    if tries >= limits.code_tries:
        return Result(ok=False, note=f"The emailed code was wrong {tries} times.")
    left = limits.code_tries - tries
    return Result(ok=False, say="code.wrong", mend=[CODE.name], facts={"left": left})


class RehearsedCodes:
    """Sends nothing. The code is always the same, so that a script can type it."""

    def __init__(self, store: Store) -> None:
        self._store, self._tries = store, 0

    async def send(self, call: Call) -> Result:
        # A rehearsal goes without the mail password, and so may have no server built.
        if not (self._store.can_mail or self._store.settings.email.host):
            return NO_MAIL
        self._tries = 0
        return Result(say="code.rehearsed", facts={"sent_to": call[EMAIL], "code": REHEARSAL_CODE})

    async def check(self, call: Call) -> Result:
        self._tries += 1
        right = typed_code(call) == REHEARSAL_CODE
        return outcome(right, self._tries, self._store.settings.identity)
