"""The daily cap."""

import asyncio
import subprocess
import sys
from datetime import date
from decimal import Decimal

import pytest

from handrail import ReaderError, Setup
from handrail.reading import jev
from handrail.reading.hosted.spending import SPENDING_FILE, Spending
from support.hosted import QUESTIONS, Reply
from support.store_files import problems_of

# At these prices a request costs $2.03, and $2.56 is held while it is under way.
DEAR = {"input_price": 0, "output_price": 10_000, "max_tokens": 256}


async def outcomes(reader, times):
    found = []
    for _ in range(times):
        try:
            found.append(bool(await reader.read([], QUESTIONS)) and "ok")
        except ReaderError as error:
            found.append("cap" if "daily cap" in str(error) else "fault")
    return found


async def test_the_cap_survives_a_restart_and_a_change_of_reader(shop, tmp_path):
    assert await outcomes(shop.reader("claude", tmp_path, **DEAR), 1) == ["ok"]
    assert await outcomes(shop.reader("claude", tmp_path, **DEAR), 2) == ["ok", "cap"]
    assert await outcomes(shop.reader("jev", tmp_path, daily_cap=4), 1) == ["cap"]
    assert await outcomes(shop.reader("claude", tmp_path / "other", **DEAR), 1) == ["ok"]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (Reply(stop="refusal"), ["fault", "fault", "cap"]),
        (Reply(529), ["fault", "fault", "fault"]),
        (Reply(hangs=True), ["fault", "cap", "cap"]),
    ],
)
async def test_whatever_may_have_been_billed_counts(shop, far_end, reply, expected):
    far_end.usual = reply
    reader = shop.reader("claude", timeout=0.1 if reply.hangs else 10, **DEAR)
    assert await outcomes(reader, 3) == expected


async def test_requests_at_once_cannot_pass_the_cap_together(shop, far_end, tmp_path):
    readers = [shop.reader("claude", tmp_path, daily_cap=3, **DEAR) for _ in range(2)]
    await asyncio.gather(*(outcomes(reader, 1) for reader in readers * 4))
    assert len(far_end.requests) == 1


async def test_the_count_starts_again_with_the_stores_day(far_end, tmp_path):
    days = [date(2026, 3, 1)]
    settings = jev.Settings(key_env="TEST_KEY", base_url=far_end.url, input_price=1000, daily_cap=2)
    where = {"currency": "USD", "locale": "en_US", "folder": tmp_path, "data": tmp_path}
    reader = jev.handrail_reader().build(Setup(settings=settings, today=lambda: days[-1], **where))
    assert (await outcomes(reader, 3))[::2] == ["ok", "cap"]
    days.append(date(2026, 3, 2))
    assert await outcomes(reader, 1) == ["ok"]


def test_processes_share_one_cap(tmp_path):
    source = f"""
import datetime, decimal, pathlib
from handrail.reading.hosted.spending import Spending
spending, one = Spending(pathlib.Path({str(tmp_path)!r})), decimal.Decimal(1)
print("ready", flush=True)
print(sum(spending.hold(datetime.date.min, one, one * 30) for _ in range(20)))
"""
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        spending = Spending(tmp_path)
        mine = sum(spending.hold(date.min, Decimal(1), Decimal(30)) for _ in range(20))
        assert mine + int(other.stdout.read()) == 30


def test_a_count_that_cannot_be_kept_stops_the_start(shop, tmp_path):
    folder = tmp_path / "stores" / "outdoor"
    folder.mkdir(parents=True)
    (folder / SPENDING_FILE).write_text("not a database" * 100)
    (problem,) = problems_of(shop.choose("claude"), tmp_path)
    assert f"spending cannot be counted in {folder / SPENDING_FILE}" in problem
