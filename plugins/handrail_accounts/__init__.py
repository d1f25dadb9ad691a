"""Helps customers to sign in."""

import tomllib
from importlib.resources import files
from typing import Any

from handrail import (
    Accounts,
    Call,
    Intent,
    Provider,
    Result,
    Service,
    Setup,
    Slot,
    Tool,
    Use,
    hookimpl,
)

EXAMPLES = tomllib.loads((files(__name__) / "examples.toml").read_text("utf-8"))

# The orders plugin declares this slot and its line alike, so a store may use either or both.
EMAIL = Slot(
    "email",
    "email address",
    pattern="email",
    keep=True,
    hint="looks like name@example.com",
    why="Your email address tells me which customer you are.",
)
LINES = {
    "ask.email": "Which email address do you use with us?",
    "password.sent": (
        "If there's an account for {{ email }}, I've sent it a link to reset the password. "
        "Check your spam folder if it doesn't turn up."
    ),
}
PASSWORD = Intent(
    "password",
    "Reset my password",
    description="Reset a forgotten password, or get back into a locked account.",
    examples=EXAMPLES["password"],
    procedure=[Use("send-reset")],
)


def build(setup: Setup[Any]) -> Service:
    accounts = setup.back_end(Accounts)

    async def send_reset(call: Call) -> Result:
        await accounts.send_reset(call["email"], call.key)
        return Result(say="password.sent")

    tool = Tool(
        "send-reset",
        "Email a password reset link, if the account exists.",
        run=send_reset,
        needs=["email"],
    )
    return Service(intents=[PASSWORD], slots=[EMAIL], tools=[tool], lines=LINES)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
