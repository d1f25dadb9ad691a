"""The names, slot and lines with which any store proves who a customer is."""

from typing import get_args

from handrail.service.slots import Field, Slot
from handrail.service.tools import Level

LEVELS: tuple[Level, ...] = get_args(Level)
"""From the lowest to the highest."""
EMAIL = "email"
"""The slot that says who the customer is."""
SEND_CODE, CHECK_CODE = "send-code", "check-code"
"""The desk's own tools, which neither plugins nor staff can call."""
CODE = Slot(
    "emailed_code",
    "emailed code",
    why="The code shows that the email address is yours, so that nobody else can do this.",
    form=[Field("code", "Code", pattern=r"\d{6}", secret=True, autocomplete="one-time-code")],
)

IDENTITY_LINES = {
    "ask.emailed_code": "To check that it's you, enter the six-digit code sent to {{ email }}.",
    "button.new-code": "Send a new code",
    "code.hint": "It may take a minute, or land in spam. The button below sends a new one.",
    "code.wrong": "That isn't the code. Tries left: {{ left }}.",
    "code.expired": "That code has run out, so you need a new one.",
    "code.right": "Thanks, that's the code.",
    "code.rehearsed": "(This is a rehearsal, so no mail was sent. The code is {{ code }}.)",
    "code.mail.subject": "Your code for {{ store }}",
    "code.mail.intro": "Enter this code in your chat with us within {{ minutes }} minutes.",
    "code.mail.label": "Your code",
    "code.mail.footer": "Give it to nobody else. If you didn't ask for it, ignore this email.",
    "sign-in": "I can only do that while you're signed in to our site.",
    "pick": "Which one is it? You can also type its {{ wanted }}.",
    "handoff.unverified": "I couldn't confirm that it's you, so I'm passing you to a person.",
}


def page_fact(key: str) -> str:
    """The name by which lines and rules know a public key of the context."""
    return f"page_{key}"
