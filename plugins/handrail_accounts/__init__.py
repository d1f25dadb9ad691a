"""Helps customers to sign in, and with a site that misbehaves."""

import tomllib
from importlib.resources import files
from typing import Any

from handrail import (
    Accounts,
    Call,
    Intent,
    Provider,
    Result,
    Say,
    Service,
    Setup,
    Slot,
    Tool,
    Try,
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
    "site-trouble.sign-in": (
        "Sorry about that. Please sign out of your account, sign back in, and try again."
    ),
    "site-trouble.cookies": (
        "Next, please clear this site's cookies in your browser's privacy settings, and try again. "
        "That may close this chat, so try a private window first."
    ),
}
PASSWORD = Intent(
    "password",
    "Reset my password",
    description="Reset a forgotten password, or get back into a locked account.",
    not_for="Pages that are broken or slow.",
    examples=EXAMPLES["password"],
    procedure=[Use("send-reset")],
)
SITE_TROUBLE = Intent(
    "site-trouble",
    "Trouble with the site",
    description="The website, its cart or its search is broken or slow.",
    not_for="A forgotten password, or a payment that failed.",
    examples=EXAMPLES["site-trouble"],
    procedure=[Try([Say("site-trouble.sign-in"), Say("site-trouble.cookies")])],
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
    return Service(intents=[PASSWORD, SITE_TROUBLE], slots=[EMAIL], tools=[tool], lines=LINES)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
