"""The slots and lines of the tools that settle a return."""

from handrail import Field, Slot

REFERENCE = Slot("reference", "reference", records="returns")
REFUSAL = Slot("refusal", "reason for refusing", form=[Field("why", "Why it is refused")])
_RECEIVED = "We've received the {{ goods }} (return {{ reference }}). "
LINES = {
    "receive-return.read-back": "Mark the goods received, with {{ amount }} due to the customer",
    "refuse-return.read-back": "Refuse the return, and pay nothing",
    "cancel-return.read-back": "Cancel the return, and pay nothing",
    "mark-return-paid.read-back": "Tell the customer that the return has been paid",
    "return.paid": (
        _RECEIVED + "{% if credit %}You now have {{ amount }} in store credit."
        "{% else %}We've refunded {{ amount }} to your original payment method.{% endif %}"
    ),
    "return.pending": (
        _RECEIVED + "We've asked for {{ amount }} to be paid back to you. The payment provider "
        "hasn't confirmed it yet, so it can take a few days to show."
    ),
    "return.owed": _RECEIVED + "Nothing has been paid yet: our team will take it from here.",
    "return.refused": (
        "I'm sorry, we can't accept your return of the {{ goods }} ({{ reference }}), so nothing "
        "will be paid for it. The reason: {{ refused_for }}"
    ),
    "return.cancelled": (
        "Your return of the {{ goods }} ({{ reference }}) is cancelled, and nothing will be paid "
        "for it."
    ),
}
