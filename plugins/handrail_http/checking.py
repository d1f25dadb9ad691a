"""What `handrail doctor` tries on a shop's endpoints."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from handrail import BackEndError, Finding
from handrail_http.replies import Offered
from handrail_http.shop import Finder, History, Part, Shelves

NOBODY = "nobody@example.com"
PARTNERS = {"pay": "find-payout", "open-return": "close-return", "search-products": "find-product"}


@dataclass(frozen=True)
class Checker(Part):
    endpoints: Collection[str]

    async def check(self) -> Sequence[Finding]:
        answers = "The shop answers a signed request"
        try:
            offered = (await self.client.ask("check", Offered)).endpoints
            guarded = await self.client.refuses_strangers()
        except BackEndError as error:
            fix = f"Check url, both clocks, and that the shop has the same {self.client.variable}."
            return [Finding(answers, f"{error} {fix}")]
        unguarded = "Anyone could ask it for a refund. Verify every request, and answer 401."
        findings = [
            Finding(answers),
            Finding("The shop refuses a wrong signature", "" if guarded else unguarded),
        ]
        partners = [PARTNERS[each] for each in self.endpoints if each in PARTNERS]
        for endpoint in ["find-order", *self.endpoints, *partners]:
            fix = await self._try(endpoint) if endpoint in offered else _unlisted(endpoint)
            findings.append(Finding(f"The shop has the endpoint {endpoint}", fix))
        return findings

    async def _try(self, endpoint: str) -> str:
        """The rest need a real order, or would change one."""
        try:
            if endpoint == "find-order":
                await Finder(self.client).find_order("0", NOBODY)
            elif endpoint == "recent-orders":
                await History(self.client).recent_orders(NOBODY)
            elif endpoint == "search-products":
                await Shelves(self.client).search_products([])
            elif endpoint == "find-product":
                await Shelves(self.client).find_product("0")
        except BackEndError as error:
            return f"{error} It should answer 200 even when it finds nothing."
        return ""


def _unlisted(endpoint: str) -> str:
    return f"Its reply to check does not list {endpoint}. Add it there, or change `endpoints`."
