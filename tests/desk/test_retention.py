import pytest

from handrail.desk.refusals import Refused
from handrail.desk.retention import Period, in_file, typed_period
from handrail.dialogue.desk_events.erasure import Erased
from support.desk import sql
from support.destinations import open_shop
from support.privacy import left_in_files
from support.staff_calls import ADMIN, ROBIN, Chat

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
async def shop(outdoor_copy):
    async with open_shop(outdoor_copy, "[privacy]\nkeep_days = 30") as shop:
        shop.desk.privacy.clock = shop.desk.outbox.clock
        yield shop


async def resolved_chat(shop):
    chat = await Chat(shop.desk).with_staff()
    await chat.say("I am Ana Quillfeather")
    await shop.desk.handoffs.resolve(chat.id, ROBIN)
    return chat


async def erasures_after(shop, chat, days):
    await shop.after(days=days)
    await shop.desk.privacy.tick()
    return [event.why for event in await chat.events(Erased)]


async def test_a_resolved_chat_is_erased_once_when_its_time_is_up_and_an_open_one_never(shop):
    ana, still_open = await resolved_chat(shop), await Chat(shop.desk, "open").with_staff()
    assert await erasures_after(shop, ana, 29) == []
    assert await erasures_after(shop, ana, 3) == ["retention"]
    assert left_in_files(shop.data, ["quillfeather"]) == []
    assert await erasures_after(shop, ana, 100) == ["retention"]
    assert await still_open.events(Erased) == []


async def test_an_admins_period_takes_the_place_of_the_files_until_it_is_given_back(shop):
    ana, privacy = await resolved_chat(shop), shop.desk.privacy
    for period in (Period(90), Period(90), Period(None)):
        await privacy.keep_for(shop.store, period, ADMIN)
        assert await erasures_after(shop, ana, 40) == []
    assert [await privacy.count_past(shop.store, Period(days)) for days in (30, 365)] == [1, 0]
    await privacy.keep_for(shop.store, in_file(shop.store), ADMIN)
    assert await erasures_after(shop, ana, 0) == ["retention"]
    assert sql(shop.data, "SELECT who, detail FROM audit WHERE topic = 'privacy'") == [
        (ADMIN.name, "From 30 days to 90 days"),
        (ADMIN.name, "From 90 days to for ever"),
        (ADMIN.name, "From for ever to 30 days, as in store.toml"),
        ("Retention period", ""),
    ]


@pytest.mark.parametrize("typed", ["0", "-1", "1.5", "a year", "36501", "²", "9" * 5000])
def test_a_period_is_a_whole_number_of_days(typed):
    with pytest.raises(Refused, match="whole number of days"):
        typed_period(typed)
