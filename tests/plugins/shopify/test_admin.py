from types import SimpleNamespace

import pytest

import handrail_shopify.admin
from handrail import BackEndError
from handrail_shopify import operations
from handrail_shopify.admin import Admin, App
from support.shopify import CLIENT_ID, SECRET


def error(code, **more):
    return {"errors": [{"message": code.title(), "extensions": {"code": code}, **more}]}


def throttled(available, rate=100):
    bucket = {"maximumAvailable": 2000, "currentlyAvailable": available, "restoreRate": rate}
    cost = {"requestedQueryCost": 300, "throttleStatus": bucket}
    return error("THROTTLED") | {"extensions": {"cost": cost}}


@pytest.fixture
def waits(monkeypatch):
    async def sleep(seconds):
        waited.append(seconds)

    waited = []
    monkeypatch.setattr(handrail_shopify.admin, "asyncio", SimpleNamespace(sleep=sleep))
    return waited


async def test_an_apps_token_is_kept_until_it_is_refused(far_end):
    admin = Admin(far_end.url, App(CLIENT_ID, SECRET))
    await admin.ask(operations.SHOP)
    await admin.ask(operations.SHOP)
    far_end.tokens.clear()
    assert (await admin.ask(operations.SHOP))["shop"]["name"] == "Outdoor"
    grants = ["oauth" in request.path for request in far_end.received]
    assert grants == [True, False, False, False, True, False]


async def test_a_throttled_request_waits_for_its_points(far_end, admin, waits):
    far_end.replies["Shop"] = [throttled(50), throttled(280)]
    assert await admin.ask(operations.SHOP)
    assert waits == [2.5, 0.2]


@pytest.mark.parametrize(
    ("replies", "said", "unsure"),
    [
        ([throttled(290)] * 4, "Throttled", False),
        ([throttled(0, rate=1)], "Throttled", False),
        ([error("ACCESS_DENIED", path=["orderCancel"])], "Access_Denied", False),
        ([error("ACCESS_DENIED", path=["orderCancel", "jobResult"])], "Access_Denied", True),
        ([error("INTERNAL_SERVER_ERROR")], "Internal", True),
        ([(200, b"<html>")], "could not be read", True),
        ([(402, {"errors": "Unavailable Shop"})], "bill", False),
        ([(400, {"errors": {"query": "is missing"}})], "is missing", False),
    ],
)
async def test_a_failed_change_says_if_it_may_be_made(far_end, admin, waits, replies, said, unsure):
    far_end.replies["Cancel"] = list(replies)
    with pytest.raises(BackEndError, match=said) as raised:
        await admin.ask(operations.CANCEL, id="1", note="")
    assert (raised.value.unsure, len(far_end.received)) == (unsure, len(replies))
