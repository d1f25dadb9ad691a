"""The written policy, its code and the sample orders agree."""

import re
import shutil
from datetime import date
from decimal import Decimal

import pytest

from handrail.desk.stores import find_store
from handrail.service.problems import DefinitionError
from handrail_larkfield import rules
from handrail_larkfield.cases import Case
from support.larkfield import MAYA, NOOR, investigate, larkfield

POLICY = (find_store("larkfield") / "policy.md").read_text("utf-8")
HELD = "reship recall-parcel"
OWED = {
    "LH-20417 maya": f"give-credit=55.80 refund-shipping=9.95 {HELD} book-call",
    "LH-20421 theo": f"give-credit=14.90 refund-shipping=12.95 {HELD}",
    "LH-20422 ines": f"give-credit=75.00 refund-shipping=19.95 {HELD} book-call",
    "LH-20423 omar": f"give-credit=100.00 refund-shipping=29.95 {HELD} book-call",
    "LH-20424 june": "give-credit=28.35 refund-order=203.95 recall-parcel",
    "LH-20405 ravi": f"give-credit=8.45 refund-shipping=8.95 {HELD}",
    "LH-20398 noor": "open-trace give-goodwill=10.00",
    "LH-20371 cleo": "open-trace give-goodwill=15.00 refund-shipping=14.95 reship",
    "LH-20366 hugo": "open-trace refund-shipping=6.95",
    "LH-20380 wren": "open-trace give-goodwill=25.00 refund-shipping=16.95 reship book-call",
    "LH-20352 bea": "resend-elsewhere=8.95",
    "LH-20355 kofi": "resend=14.95",
    "LH-20440 bea": "",
    "LH-20310 kofi": "",
}


@pytest.fixture(scope="module")
def store():
    return larkfield()


def order(name):
    number, customer = name.split()
    return {"order_id": number, "email": f"{customer}@example.com"}


@pytest.mark.parametrize("name", OWED)
async def test_each_sample_order_is_owed_its_remedy(store, name):
    case = await store.back_ends[0].case(order(name))
    owed = (f"{x.tool}={x.value}" if isinstance(x.value, Decimal) else x.tool for x in case.owed)
    assert " ".join(owed) == OWED[name]


async def test_the_sample_orders_reach_every_section_and_each_point_has_its_source(store):
    cited = set()
    for name in OWED:
        run = (await investigate(store, order(name))).run
        receipts = {call.receipt.id for node in run.nodes for call in node.calls}
        for point in (*run.brief.decision, *run.brief.actions, *run.brief.evidence):
            assert point.receipt in receipts if point.receipt else point.section
            assert f"{point.section} {point.wording}" in " ".join(POLICY.split())
            cited |= {point.section} - {""}
        assert all(point.tool in store.service.tools for point in run.brief.actions)
    assert cited == set(re.findall(r"^### (.+)", POLICY, re.MULTILINE))


def test_the_written_policy_and_the_code_hold_the_same_numbers(store):
    sections = store.back_ends[0].handbook.sections
    written = {
        number: [Decimal(each) for each in found]
        for number, (_, wording) in sections.items()
        if (found := re.findall(r"\d+(?:\.\d+)?", wording))
    }
    assert written == {
        "2.1": [*rules.CREDIT_PERCENT.values(), rules.MOST_CREDIT],
        "3.2": [*rules.GOODWILL.values()],
        "3.3": [rules.GOODWILL_ONCE_IN_DAYS],
        "3.5": [rules.QUIET_BUSINESS_DAYS],
        "5.1": [rules.LATE_AGAIN_WITHIN_DAYS],
        "5.2": [rules.MOST_CREDIT_AGAIN],
        "5.4": [rules.MOST_HELD_IN_A_WAVE],
    }
    for number, by_tier in ("2.1", rules.CREDIT_PERCENT), ("3.2", rules.GOODWILL):
        assert re.findall(r"for (\w+)", sections[number][1].lower()) == list(by_tier)


@pytest.mark.parametrize(
    ("late", "goodwill", "given"), [(120, 91, [15]), (121, 91, [10]), (120, 90, [])]
)
async def test_the_last_day_of_a_window_counts(store, late, goodwill, given):
    case = await store.back_ends[0].case(NOOR)
    case.account.late_days_ago, case.account.goodwill_days_ago = [late], [goodwill]
    assert [each.value for each in case.owed if each.tool == "give-goodwill"] == given


@pytest.mark.parametrize(("day", "reships"), [(8, False), (9, True)])
async def test_a_weekend_is_no_silence(store, day, reships):
    case = await store.back_ends[0].case(NOOR)
    shipment, thursday = case.shipment, date(2027, 3, 4)
    shipment.scans[-1].day = shipment.promised = thursday
    shipment.as_of = thursday.replace(day=day)
    assert ("reship" in Case(case.account, shipment, rules.rule_on(shipment)).allowed) == reships


async def test_three_held_orders_are_no_incident(store):
    shipment = (await store.back_ends[0].case(MAYA)).shipment
    held = shipment.held_in_wave
    waves = (shipment.model_copy(update={"held_in_wave": held[:n]}) for n in (3, 4))
    assert [rules.needs_incident(each) for each in waves] == [False, True]


@pytest.mark.parametrize(
    ("file", "text", "problem"),
    [
        ("policy.md", POLICY.replace("### 2.4", "2.4"), "lacks the sections 2.4"),
        ("support.sql", "INSERT INTO clients VALUES (1);", "no such table: clients"),
    ],
    ids=["policy", "sample"],
)
def test_a_broken_file_is_named(tmp_path, file, text, problem):
    folder = shutil.copytree(find_store("larkfield"), tmp_path / "shop")
    (folder / file).write_text(text)
    with pytest.raises(DefinitionError, match=f"{file}.*{problem}"):
        larkfield(folder=folder)
