"""From the command to a customer's chat."""

from datetime import UTC, datetime, timedelta

import pytest

from handrail.desk.rehearsal import Rehearsal, rehearse
from handrail.desk.stores import load_store
from handrail.dialogue import events as e
from handrail.testing import BackEndContract, ScriptedReader
from support.chats import SCRIPT
from support.desk import sql
from support.exports import run_import, shopify_order, woo_order
from support.inbox import StaffClient, staffed_server
from support.privacy import unzipped

EVA = "eva@example.com"
STORE = """
name = "Tea Shop"
[plugins.imported]
[plugins.orders]
order_pattern = '#?[0-9]{4}'
[plugins.refunds]
"""


@pytest.fixture
def store(tmp_path):
    """Loaded before any import, as a running server's is."""
    (tmp_path / "tea").mkdir()
    (tmp_path / "tea" / "store.toml").write_text(STORE)
    return load_store(tmp_path / "tea", tmp_path / "data", ScriptedReader(SCRIPT))


@pytest.fixture
def load(store, tmp_path):
    where = ["--store", store.folder, "--data", tmp_path / "data"]
    return lambda rows, *options: run_import(tmp_path, rows, *where, *options)


def stored(tmp_path):
    return b"".join(file.read_bytes() for file in tmp_path.glob("data/stores/tea/*"))


class TestImported(BackEndContract):
    @pytest.fixture
    def back_end(self, store, load):
        rows = [
            woo_order(
                *(f"name:{x.name}|quantity:{x.quantity}|total:{x.price}" for x in order.items),
                order_number=order.number,
                billing_email=order.email,
                order_date=order.placed_on,
                order_total=order.total,
                status="delivered" if order.state == "delivered" else "processing",
            )
            for order in self.orders
        ]
        assert load(rows).exit_code == 0
        return store.back_ends[0]


async def test_importing_again_updates_and_does_not_double(store, load):
    [shop] = store.back_ends
    assert await shop.find_order("0042", EVA) is None and (await shop.check())[0].fix
    assert "1 new" in load([shopify_order(name="#0042", fulfillment_status="")]).stdout
    assert (await shop.find_order("0042", EVA)).state == "unshipped"
    assert "1 new, 1 updated" in load([shopify_order(name="42"), shopify_order()]).stdout
    assert (await shop.find_order("#0042", EVA)).state == "shipped"
    assert len(await shop.recent_orders(EVA)) == 2


def test_only_its_owner_can_read_the_orders_file(load, tmp_path):
    load([shopify_order()])
    assert [file.stat().st_mode & 0o777 for file in tmp_path.glob("data/stores/tea/*")] == [0o600]


def test_a_failed_import_or_a_dry_run_changes_nothing(load, tmp_path):
    load([shopify_order()])
    before, changed = stored(tmp_path), shopify_order(fulfillment_status="")
    assert load([changed, shopify_order(name="#2002", total="lots")], "--replace").exit_code == 1
    assert load([changed], "--dry-run").exit_code == 0
    assert before and stored(tmp_path) == before


async def test_replacing_leaves_no_trace_of_an_erased_customer(store, load, tmp_path):
    load([shopify_order(), shopify_order(name="#2002")])
    assert EVA.encode() in stored(tmp_path)
    said = load([shopify_order(email="")], "--replace").stdout
    assert "1 removed" in said and "no email address" in said
    assert EVA.encode() not in stored(tmp_path)
    assert await store.back_ends[0].find_order("2001", "") is None


def test_a_store_is_needed_unless_it_is_a_dry_run(tmp_path):
    assert "Give --store" in run_import(tmp_path, [shopify_order()]).stderr


@pytest.mark.parametrize("rehearsed", [False, True])
async def test_a_refund_becomes_a_task_and_no_money_is_said_to_have_moved(
    store, load, tmp_path, monkeypatch, rehearsed
):
    shipped = datetime.now(UTC) - timedelta(15)
    load([shopify_order(fulfilled_at=f"{shipped:%F}", discount_amount="4", total="36")])
    monkeypatch.setenv("HANDRAIL_DATA", str(tmp_path / "data"))
    chat = rehearse(store.folder, store.reader) if rehearsed else Rehearsal(store)
    said = [(await chat.send(text)).said for text in ("it came broken", f"#2001 {EVA}")]
    assert "Nothing has been paid" in said[-1] and "refunded" not in " ".join(said)
    assert "$36.00" in chat.view.handoff.note and "Kettle" in chat.view.handoff.note
    assert chat.view.handoff.tags == ("refund-to-pay",)
    assert not [each for each in chat.log if isinstance(each, e.CallStarted) and each.changes]


@pytest.mark.parametrize(
    ("status", "known"), [("", "They were last updated on"), ("fulfilled", "has shipped.")]
)
async def test_no_more_is_said_of_a_parcel_than_the_export_knew(store, load, status, known):
    load([shopify_order(fulfillment_status=status)])
    chat = Rehearsal(store)
    said = [(await chat.send(text)).said for text in ("where is it", f"#2001 {EVA}")][-1]
    assert known in said and "on its way" not in said and "hasn't shipped" not in said


def test_an_admin_exports_and_erases_a_customer_who_never_chatted(store, load, tmp_path):
    eva = shopify_order(shipping_name="Eva Lund", shipping_address1="7 Birch Lane")
    load([eva, shopify_order(name="#2002", email="tom@example.com", item="Teapot")])
    with staffed_server(tmp_path / "data", store) as server, StaffClient(server) as admin:
        admin.sign_in()

        def post(path, **form):
            form |= {"csrf": admin.csrf, "email": EVA.upper()}
            return admin.post(f"/admin/privacy{path}", data=form, follow_redirects=True)

        assert 'name="orders" value="tea" checked' in post("").text
        assert post("/erase", confirmed="yes").status_code == 400
        orders = unzipped(post("/export", orders="tea").content)["orders-tea.txt"]
        assert b"Kettle" in orders and b"7 Birch Lane" in orders and b"Teapot" not in orders
        assert "Erase 1 imported order?" in post("/erase", orders="tea").text
        assert b"Birch Lane" in stored(tmp_path)
        post("/erase", orders="tea", confirmed="yes")
        assert "No conversation holds" in post("").text
    left = stored(tmp_path)
    assert [x in left for x in (EVA.encode(), b"Birch Lane", b"Teapot")] == [False, False, True]
    trail = sql(tmp_path / "data", "SELECT action FROM audit WHERE topic = 'privacy' ORDER BY id")
    assert trail == [("Exported imported orders",), ("Erased imported orders",)]
