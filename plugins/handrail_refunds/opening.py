"""The two tools that open a return. They pay nothing: that waits for the goods."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import partial
from hashlib import sha256

from handrail import Call, Money, Result, Return, Returns, Tool
from handrail_refunds.payouts import NEEDS, Payouts
from handrail_refunds.policy import Remedy
from handrail_refunds.till import TIMEOUT

TOOLS: dict[Remedy, str] = {"refund": "return-for-refund", "credit": "return-for-credit"}
LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""No digits, which would pass for an order number, and no vowels, which would spell words."""
LINES = {
    "return-for-refund.read-back": "Send it back, for a refund of {{ amount }} once it arrives",
    "return-for-credit.read-back": (
        "Send it back, for {{ amount }} in store credit once it arrives"
    ),
    "return.opened": (
        "Your return is open, and its reference is {{ reference }}. Please put that in the parcel "
        "with the {{ goods }}, and send it to "
        "{% if return_address %}this address:\n{{ return_address }}"
        "{% else %}the sender's address on the parcel that we sent you.{% endif %}\n\n"
        "{% if return_instructions %}{{ return_instructions }}\n\n{% endif %}"
        "Once it reaches us, {% if credit %}you'll get {{ amount }} in store credit"
        "{% else %}we'll refund {{ amount }} to your original payment method{% endif %}."
    ),
}
GIVES = ("reference", "amount", "goods", "credit", "refused_for")


@dataclass(frozen=True)
class Opening:
    payouts: Payouts
    shop: Returns | None

    def tools(self) -> list[Tool]:
        return [
            Tool(
                name,
                f"Open a return, whose {remedy} is paid once the goods are received.",
                run=partial(self.open, remedy),
                needs=NEEDS,
                gives=GIVES,
                authorize=partial(self.payouts.authorize_return, remedy),
                changes=True,
                pays=True,  # It is the promise to pay that a store's limits must hold back.
                read_back=f"{name}.read-back",
                claims="order_id",
                key_lasts=timedelta.max,
                timeout=TIMEOUT,
            )
            for remedy, name in TOOLS.items()
        ]

    async def open(self, remedy: Remedy, call: Call) -> Result:
        if not (found := await self.payouts.find(call)):
            return Result(ok=False, note="The order changed after the read-back.")
        (order, item), units, id_ = found, int(call["quantity"]), ""
        if self.shop:
            id_ = await self.shop.open_return(order, item, units, call["reason"], call.key)
        opened = Return(
            reference="".join(
                LETTERS[byte % 20] for byte in sha256(call.key.encode()).digest()[:6]
            ),
            order=order.number,
            email=order.email,
            item=item.name,
            quantity=units,
            kind=remedy,
            amount=Money(Decimal(call["amount"]), item.price.currency),
            key=call.key,
            opened_on=self.payouts.today(),
            id=id_,
        )
        return told(opened, "return.opened")


def goods(return_: Return) -> str:
    return return_.item if return_.quantity == 1 else f"{return_.item} ({return_.quantity} of them)"


def told(return_: Return, line: str, note: str = "") -> Result:
    """The result that keeps a return as it now stands, and tells the customer."""
    return Result(
        return_=return_,
        say=line,
        note=note,
        values={"reference": return_.reference, "amount": return_.amount},
        facts={
            "goods": goods(return_),
            "credit": return_.kind == "credit",
            "refused_for": return_.why,
        },
    )
