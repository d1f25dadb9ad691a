"""Masks payment card numbers in what people type, and leaves other long numbers alone."""

import re
from collections.abc import Iterator, Mapping, Sequence

import phonenumbers
from stdnum import luhn

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue import patterns
from handrail.dialogue.desk_events.copilot import CopilotAsked
from handrail.dialogue.desk_events.triage import Noted, Tagged
from handrail.dialogue.desk_events.visitors import Rated
from handrail.running import vault

SHORTEST, LONGEST = 13, 19
LONGEST_GROUP = 8
PRINTED_GROUPS = {(4, 4, 4, 4), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (4, 4, 4, 2), (4, 4, 4, 4, 3)}

_GAP = r"[\s._/*·•\u00ad\u200b-\u200f\u2010-\u2015\u2060\u2212\uff0d-]+"
_RUN = re.compile(rf"\d+(?:{_GAP}\d+)*")
_DIGITS = re.compile(r"\d+")
_ISSUED = re.compile(
    r"4\d{12}(\d{3}){0,2}"  # Visa
    r"|(5\d|2[2-7])\d{14}"  # Mastercard, Mir
    r"|3[47]\d{13}"  # American Express
    r"|3[0689]\d{12}(\d\d)?"  # Diners Club
    r"|(35|5[06-8]|6\d|8[12])\d{14,17}"  # JCB, Maestro, Discover, UnionPay, RuPay
)
_PARCEL = re.compile(r"9[1-6](\d{18}|\d{20}|\d{24})|420\d{5}(\d{4})?9[1-5]\d{20}")
_EXPIRY = re.compile(rf"({_GAP}|\W+)\d\d? ?/ ?\d\d")
_PART_OF_A_CODE = re.compile(r"\d[^\W\d_]+$|\b1Z ?$", re.IGNORECASE)
_CALLED_TRACKING = re.compile(r"\b(tracking|fedex|dhl|dpd)\b(\W+(number|no|id|code|is))*\W*$", re.I)


def masked(event: e.Event, store: Store | None) -> e.Event:
    """The event as it may be stored."""

    def mask(text: str) -> str:
        return mask_cards(text, store)

    changes: dict[str, object]
    match event:
        case e.CustomerSaid():
            # A sealed field holds a random reference, whose digits may look like anything.
            filled = {k: v if vault.reveal(v) else mask(v) for k, v in event.filled.items()}
            press = event.press and event.press.model_copy(
                update={"value": mask(event.press.value)}
            )
            changes = {"text": mask(event.text), "filled": filled, "press": press}
        case e.StaffSaid() | Noted() | CopilotAsked():
            changes = {"text": mask(event.text)}
        case Rated():
            changes = {"comment": mask(event.comment)}
        case Tagged():
            changes = {"tags": tuple(map(mask, event.tags))}
        case _:
            return event
    return event.model_copy(update=changes)


def masked_boxes(typed: Mapping[str, str], store: Store) -> dict[str, str]:
    """A tool's form as staff filled it in. A record is picked, so its name is no card."""
    picked = {slot.name for slot in store.service.slots.values() if slot.records}
    return {box: x if box in picked else mask_cards(x, store) for box, x in typed.items()}


def mask_cards(text: str, store: Store | None = None) -> str:
    """With the store, its order numbers are spared even when they could be cards."""
    orders = _OrderNumbers(store)
    cards = [card for run in _RUN.finditer(text) for card in _cards_in(run, orders)]
    for card in reversed(cards):
        ending = _digits(card)[-4:]
        text = f"{text[: card[0].start()]}[card ending {ending}]{text[card[-1].end() :]}"
    return text


Groups = Sequence[re.Match[str]]


class _OrderNumbers:
    def __init__(self, store: Store | None) -> None:
        slot = store.service.slots.get("order_id") if store else None
        self._pattern = slot.pattern if slot else None
        self._locale = store.service.locale if store else ""

    def explain(self, groups: Groups) -> bool:
        """Whether the digits are an order number, or an order number with others beside it."""
        if self._pattern is None:
            return False
        text, start, end = groups[0].string, groups[0].start(), groups[-1].end()
        for order in patterns.find(
            self._pattern, text[max(start - 20, 0) : end + 20], self._locale
        ):
            # A pattern that takes any number of digits says nothing about this many.
            if text[start:end] in order.typed and not re.fullmatch(
                self._pattern, order.value + "0" * 12
            ):
                return True
            if len(groups) > 1 and _sizes(groups) not in PRINTED_GROUPS:
                long_ones = [group[0] for group in groups if len(group[0]) > 4]
                if order.typed.lstrip("#") in long_ones:
                    return True
        return False


def _cards_in(run: re.Match[str], orders: _OrderNumbers) -> Iterator[Groups]:
    if len(run[0]) < SHORTEST:
        return
    groups = list(_DIGITS.finditer(run.string, *run.span()))
    if _PARCEL.fullmatch(_digits(groups)):
        return
    first, opens = 0, True
    while first < len(groups):
        spans = _could_be_cards(groups[first : first + LONGEST + 1], opens)
        card = next((each for each in spans if _is_card(each) and not orders.explain(each)), None)
        if card:
            yield card
        # A long group is a number in itself, so another may begin after it.
        opens = bool(card) or len(groups[first][0]) > LONGEST_GROUP
        first += len(card or " ")


def _could_be_cards(groups: Groups, opens: bool) -> Iterator[Groups]:
    """Spans from the first group. Among other numbers, only a card's own grouping counts."""
    for count in range(1, len(groups) + 1):
        span, sizes = groups[:count], _sizes(groups[:count])
        if sum(sizes) > LONGEST:
            return
        if sum(sizes) < SHORTEST:
            continue
        closes = count == len(groups) or _EXPIRY.match(span[0].string, span[-1].end())
        evenly = len(set(sizes[:-1])) == 1 and sizes[0] != 3 and count > 3
        freely = opens and sum(sizes) in (15, 16, 19) and (closes or evenly)
        if count == 1 or sizes in PRINTED_GROUPS or freely:
            yield span


def _is_card(groups: Groups) -> bool:
    digits, start = _digits(groups), groups[0].start()
    if not (_ISSUED.fullmatch(digits) and luhn.is_valid(digits)):
        return False
    before = groups[0].string[max(start - 40, 0) : start]
    if _PART_OF_A_CODE.search(before):
        return False
    # No phone number has more than 15 digits.
    return len(digits) > 15 or not (
        before.endswith("+") or _CALLED_TRACKING.search(before) or _is_phone(digits)
    )


def _is_phone(digits: str) -> bool:
    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(f"+{digits}"))
    except phonenumbers.NumberParseException:
        return False


def _sizes(groups: Groups) -> tuple[int, ...]:
    return tuple(len(group[0]) for group in groups)


def _digits(groups: Groups) -> str:
    """In ASCII, whatever script they were typed in."""
    return "".join(str(int(digit)) for group in groups for digit in group[0])
