"""What staff may pay and approve, by role, in the store's currency."""

from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, Field

Limit = Annotated[Decimal, Field(ge=0)]


class StaffSettings(BaseModel):
    staff_limit: Limit = Field(Decimal(50), examples=["50.00"])
    admin_limit: Limit = Field(Decimal(500), examples=["500.00"])
    staff_approval_limit: Limit | None = Field(None, examples=["500.00"])
    admin_approval_limit: Limit | None = Field(None, examples=["5000.00"])

    def limit(self, role: str) -> Decimal:
        return self.admin_limit if role == "admin" else self.staff_limit

    def approval_limit(self, role: str) -> Decimal | None:
        return self.admin_approval_limit if role == "admin" else self.staff_approval_limit
