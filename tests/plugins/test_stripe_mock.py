"""The stripe back end against stripe-stateful-mock, a stand-in that this project did not write."""

import subprocess
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import httpx2
import pytest

from handrail import BackEndError, SelfCheck
from handrail.desk.desk import open_desk
from handrail.testing import BackEndContract
from support.refund_stories import agree, at_read_back, told
from support.stripe_api import KEY
from support.stripe_api import store as store

GET_IT = Path(__file__).parents[2] / ".ci" / "get-stripe-mock"
# Its own command would listen on every interface.
SERVE = """
const server = require("stripe-stateful-mock").createExpressApp()
  .listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", process.exit).resume();
"""


@dataclass
class Mock:
    url: str
    client: httpx2.Client

    def charge(self, minor):
        form = {"amount": minor, "currency": "usd", "source": "tok_visa"}
        return self.client.post("/v1/charges", data=form).json()["id"]

    def refunded(self, charge):
        return self.client.get(f"/v1/charges/{charge}").json()["amount_refunded"]


@pytest.fixture(scope="module")
def far_end():
    folder = Path(subprocess.check_output([GET_IT, "--where"], text=True).strip())
    if not (folder / "node").exists():
        pytest.fail("stripe-stateful-mock is not installed. Run .ci/get-stripe-mock.", False)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([folder / "node", "-e", SERVE], cwd=folder, **pipes) as node:
        url = f"http://127.0.0.1:{int(node.stdout.readline())}"
        with httpx2.Client(base_url=url, auth=(KEY, ""), timeout=30) as client:
            yield Mock(url, client)


class TestStripeOnTheMock(BackEndContract):
    @pytest.fixture
    def back_end(self, store):
        # It has no PaymentIntents for the check to list.
        return [each for each in store.back_ends if not isinstance(each, SelfCheck)]


async def test_a_whole_conversation_refunds_once(store, far_end, tmp_path):
    async with open_desk(tmp_path, [store]) as desk:
        await agree(customer := await at_read_back(desk))
        assert "I've refunded $120.00" in await told(customer)
    assert far_end.refunded(store.back_ends[0]["1001"].payment) == 12000


async def test_a_key_is_replayed_and_too_much_is_refused(store, far_end):
    api, charge = store.back_ends[1].api, far_end.charge(1000)
    first, again = [await api.refund(charge, 600, {}, "key-1") for _ in range(2)]
    assert (first, first.amount, far_end.refunded(charge)) == (again, Decimal(6), 600)
    for minor, key, unsure in [(100, "key-1", True), (600, "key-2", False)]:
        with pytest.raises(BackEndError) as caught:
            await api.refund(charge, minor, {}, key)
        assert (caught.value.unsure, far_end.refunded(charge)) == (unsure, 600)
