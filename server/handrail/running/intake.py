"""Makes a message fit for the log: a form's fields are put in order, and its secrets sealed."""

import re

from handrail.dialogue import patterns
from handrail.dialogue.events import CustomerSaid, Press
from handrail.dialogue.forms import HIDDEN, SUBMIT, canonical, typed_into_form
from handrail.dialogue.view import View
from handrail.running import vault
from handrail.service.services import CheckedService

FIELD_LIMIT = 200
_SIX_DIGITS = re.compile(
    r"(?<!\d)(?:\d{6}|\d{3}[\s.-]\d{3}|\d\d(?:[ -]\d\d){2}|\d(?:[ -]\d){5})(?!\d)"
)


def fit_for_the_log(service: CheckedService, view: View, said: CustomerSaid) -> CustomerSaid:
    pending = view.pending
    slot = service.slots.get(pending.asked.slots[0]) if pending and pending.asked.fields else None
    press = pending and Press(question=pending.seq, value=SUBMIT)
    filled = said.filled if said.press == press else None
    if slot and not said.press:
        filled = typed_into_form(slot, said.text, service.locale)
    if slot is None or filled is None:
        # Which fields of an earlier form were secret is no longer known, so none is kept.
        return (
            said.model_copy(update={"filled": {}, "text": HIDDEN})
            if said.filled
            else _without_codes(service, view, said)
        )
    kept, lines = {}, []
    for field in slot.form:
        if typed := filled.get(field.name, "").strip()[:FIELD_LIMIT]:
            lines.append(f"{field.label}: {HIDDEN if field.secret else typed}")
            kept[field.name] = (
                vault.seal(canonical(field, typed, service.locale) or typed)
                if field.secret
                else typed
            )
    return said.model_copy(update={"filled": kept, "press": press, "text": "\n".join(lines) or "-"})


def _without_codes(service: CheckedService, view: View, said: CustomerSaid) -> CustomerSaid:
    """Hides any six digits. To hide only the right ones would tell a guesser which they are."""
    if view.code is None or said.press:
        return said
    order = service.slots.get("order_id")
    pattern = order.pattern if order and view.code == "used" else None
    orders = patterns.find(pattern, said.text, service.locale) if pattern else []

    def hide(digits: re.Match[str]) -> str:
        return digits[0] if any(digits[0] in each.typed for each in orders) else HIDDEN

    return said.model_copy(update={"text": _SIX_DIGITS.sub(hide, said.text)})
