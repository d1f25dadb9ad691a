"""The support database: customers, their history, and what they were paid."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from handrail_larkfield.database import Database

Tier = Literal["standard", "plus", "premier"]


class Account(BaseModel):
    """A customer, as of one of their orders."""

    tier: Tier
    late_days_ago: list[int]
    goodwill_days_ago: list[int]
    """Both are about their other orders."""
    done: set[str]

    def report(self) -> list[str]:
        return [
            f"The customer's tier is {self.tier.title()}.",
            f"Earlier late deliveries: {_ago(self.late_days_ago)}.",
            f"Earlier goodwill: {_ago(self.goodwill_days_ago)}.",
        ]


def _ago(days: list[int]) -> str:
    named = {0: "today", 1: "yesterday"}
    return ", ".join(named.get(each, f"{each} days ago") for each in days) or "none"


class Support(Database):
    name = "support"
    schema = """
    CREATE TABLE customers (email TEXT PRIMARY KEY, tier TEXT NOT NULL);
    CREATE TABLE orders (number TEXT PRIMARY KEY, email TEXT NOT NULL REFERENCES customers);
    CREATE TABLE late_deliveries (
        id INTEGER PRIMARY KEY,
        order_id TEXT NOT NULL UNIQUE,
        email TEXT NOT NULL REFERENCES customers,
        day TEXT NOT NULL
    );
    """

    async def account(self, order: str, email: str) -> Account | None:
        owner = (
            "SELECT tier FROM customers JOIN orders USING (email) WHERE number = ? AND email = ?"
        )
        if not (found := await self.rows(owner, order, email)):
            return None
        # Only those before this order's own, so that two late orders do not lift each other.
        late = """
            SELECT day FROM late_deliveries AS other WHERE email = ? AND NOT EXISTS
            (SELECT 1 FROM late_deliveries WHERE order_id = ? AND id <= other.id)"""
        goodwill = """
            SELECT day FROM actions WHERE email = ? AND order_id != ? AND tool = 'give-goodwill'"""
        return Account(
            tier=found[0]["tier"],
            late_days_ago=await self._days_ago(late, email, order),
            goodwill_days_ago=await self._days_ago(goodwill, email, order),
            done=await self.done(order),
        )

    async def note_late(self, order: str, email: str) -> None:
        insert = "INSERT OR IGNORE INTO late_deliveries VALUES (NULL, ?, ?, ?)"
        await self.rows(insert, order, email, str(self.today()))

    async def _days_ago(self, sql: str, *values: str) -> list[int]:
        days = (date.fromisoformat(row["day"]) for row in await self.rows(sql, *values))
        return sorted((self.today() - day).days for day in days)
