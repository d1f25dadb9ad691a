import json
import logging

import pytest

from handrail import BackEndError
from handrail.cli.logs import JsonLines
from handrail.desk.desk import open_desk
from handrail.storage.database import StorageError
from support.desk import BROKEN_BOOTS, Customer, outdoor, with_tool

SECRET = "sk_live_123"


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonLines())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


@pytest.mark.parametrize("kind", [ValueError, BackEndError])
async def test_a_tool_that_quotes_a_customer_and_a_key_leaks_neither(tmp_path, lines, kind):
    def fail(*arguments, **values):
        raise kind(f"{SECRET} would not take {BROKEN_BOOTS}")

    store = outdoor(tmp_path)
    for name in store.service.tools:
        store = with_tool(store, name, run=fail)
    async with open_desk(tmp_path, [store]) as desk:
        await Customer(desk).say(BROKEN_BOOTS)
    [line] = lines()
    assert line["level"] == "error" and line["message"].startswith("Tool ")
    assert SECRET not in str(line) and BROKEN_BOOTS not in str(line)


def test_an_error_keeps_its_types_and_stack_and_loses_its_words(lines):
    try:
        try:
            raise KeyError(SECRET)
        except KeyError as cause:
            raise ExceptionGroup(SECRET, [cause, StorageError("The disk is full")]) from None
    except Exception as error:
        logging.getLogger("handrail.desk").exception("Chat %s failed: %s", "c1", error)
    [line] = lines()
    group, key, storage = line["errors"]
    assert line["message"] == "Chat c1 failed: ExceptionGroup" and SECRET not in str(line)
    assert key["type"] == "KeyError" and "test_logs.py" in group["stack"][0]
    assert storage["message"] == "The disk is full"


def test_libraries_and_plugins_cannot_log_values(lines):
    logging.getLogger("handrail_shop").warning("Refused %s", SECRET)
    logging.getLogger("asyncio").error(f"Exception in callback pay({SECRET})")
    logging.getLogger("uvicorn.error").error(f"Traceback:\nValueError: {SECRET}")
    assert [line["message"] for line in lines()] == ["Refused %s", "[withheld]", "Traceback:"]
