"""Helps customers to sign in, and with a site that misbehaves."""

import tomllib
from dataclasses import replace
from importlib.resources import files
from typing import Any

from handrail import (
    Accounts,
    Call,
    HandOff,
    Intent,
    Provider,
    Result,
    Say,
    Service,
    Setup,
    SignInPage,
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
    "password.page": "You can get back into your account from our sign-in page.",
    "password.task": "Help the customer back into their account.",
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
    procedure=[],
    kin="account",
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
    tool = _send_reset(setup) or _show_sign_in(setup)
    by_staff = HandOff("password.task", tags=["account"])
    procedure = [Use(tool.name) if tool else by_staff]
    return Service(
        intents=[replace(PASSWORD, procedure=procedure, offered=bool(tool)), SITE_TROUBLE],
        slots=[EMAIL],
        tools=[tool] if tool else [],
        lines=LINES,
    )


def _send_reset(setup: Setup[Any]) -> Tool | None:
    if (accounts := setup.find_back_end(Accounts)) is None:
        return None

    async def run(call: Call) -> Result:
        await accounts.send_reset(call["email"], call.key)
        return Result(say="password.sent")

    about = "Email a password reset link, if the account exists."
    return Tool("send-reset", about, run=run, needs=["email"], writes=True)


def _show_sign_in(setup: Setup[Any]) -> Tool | None:
    if (shop := setup.find_back_end(SignInPage)) is None:
        return None

    async def run(call: Call) -> Result:
        card = setup.cards["link"]("Your account", await shop.sign_in_page(), label="Sign in")
        return Result(say="password.page", card=card)

    return Tool("sign-in-help", "Show the page where customers sign in.", run=run)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
