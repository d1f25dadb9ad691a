"""A store's rules on money. One that is left out holds only on a real back end."""

from decimal import Decimal
from typing import Annotated, Self

from pydantic import BaseModel, Field

Cap = Annotated[Decimal, Field(ge=0, le=10**12)]
ON_A_REAL_BACK_END = {
    "verify_payouts": True,
    "customer_daily_cap": Decimal(500),
    "store_daily_cap": Decimal(2000),
    "most_claims": 3,
}


class TrustSettings(BaseModel):
    verify_payouts: bool | None = Field(None, examples=[True])
    customer_daily_cap: Cap | None = Field(None, examples=["500.00"])
    store_daily_cap: Cap | None = Field(None, examples=["2000.00"])
    most_claims: int | None = Field(None, ge=1, strict=True, examples=[3])
    claim_days: int = Field(90, ge=1, le=730, strict=True, examples=[90])

    def in_force(self, *, made_up: bool) -> Self:
        unset = {key: x for key, x in ON_A_REAL_BACK_END.items() if getattr(self, key) is None}
        return self if made_up else self.model_copy(update=unset)
