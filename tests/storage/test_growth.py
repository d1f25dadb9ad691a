"""Nothing that is done often reads more as conversations pile up. SQLite's steps are counted."""

import asyncio
from contextlib import contextmanager

import pytest
from sqlalchemy import Engine, event

from benchmarks.returning import order_of, write_store
from handrail.desk.desk import Timing, open_desk
from handrail.desk.staff import add_staff, find_staff
from handrail.http.inbox.panes import ConversationPane, QueuePane
from handrail.http.inbox.place import Place
from handrail.http.inbox.words import VIEWS
from handrail.storage import log, queues
from handrail.storage.database import open_database
from handrail.storage.tables import now
from handrail.testing import ScriptedReader
from support import history
from support.desk import Customer, outdoor

FEW, MANY = 300, 1800
ORDER, EMAIL = history.copied_order(FEW // 2)
SEARCHES = [ORDER, EMAIL, "the", "ref", "refund amber", f"the {ORDER}", "zebra", "khaki"]
PLACES = {f"view {view}": Place(view=view) for view in VIEWS}
PLACES |= {f"search {words}": Place(q=words) for words in SEARCHES}
PLACES |= {"page 9": Place(view="resolved", page=9), "tag": Place(tag="unused")}
WHOLE = "a search of the whole log"


class Steps:
    def __init__(self):
        self.taken, self.of = 0, {}

    def listen(self, connection, _):
        connection.set_progress_handler(self._step, 10)

    def _step(self):
        self.taken += 10

    @contextmanager
    def counting(self, name):
        before = self.taken
        yield
        self.of[name] = self.taken - before


async def use_the_desk(folder, data, steps, number):
    order, email, _ = order_of(number)
    wish = f"it broke, order {order}, {email}"
    reader = ScriptedReader({wish: {"intent": "refund", "reason": "damaged"}})
    store, before = outdoor(data, reader, folder), steps.taken
    async with open_desk(data, [store], Timing(tick=3600)) as desk:
        steps.of["start"] = steps.taken - before
        kim = await find_staff(desk.db, "kim@example.com")
        with steps.counting("chores"):
            for part in (desk.versions, *desk.parts):
                await part.tick()
            await desk.triage.tidying.run(now())
        for name, place in PLACES.items():
            with steps.counting(name):
                await QueuePane(desk, kim, place).regions()
        [row] = await desk.handoffs.queue(queues.Selection(words=[ORDER]))
        with steps.counting("a conversation"):
            pane = ConversationPane(desk, kim, Place(row.id), row)
            pane.take(await desk.conversations.entries(row.id))
            await pane.regions()
            await pane.surroundings()
        with steps.counting("a refund"):
            await (customer := Customer(desk, email)).say(wish)
            await customer.press(history.YES)
            await customer.settled()
        with steps.counting(WHOLE):
            await desk.db.read(lambda session: log.conversations_holding(session, "zebra"))
    return dict(steps.of)


async def growth_in_steps(folder, data, steps):
    async with open_database(data) as db:
        await add_staff(db, "kim@example.com", "Kim", "a long password")
    played = await history.play(folder, data, wordings=1)
    history.multiply(data, played, FEW)
    few = await use_the_desk(folder, data, steps, 20)
    history.multiply(data, {story: played[story] for story in history.ENDED}, MANY)
    many = await use_the_desk(folder, data, steps, 21)
    return {name: many[name] - few[name] for name in few}


@pytest.fixture
def steps(monkeypatch):
    monkeypatch.setattr(queues, "PAGE_SIZE", 3)
    monkeypatch.setattr(queues, "REACHES", ((20, 50),))
    event.listen(Engine, "connect", listen := (steps := Steps()).listen)
    yield steps
    event.remove(Engine, "connect", listen)


def test_no_page_turn_or_chore_takes_a_step_for_each_stored_conversation(tmp_path, steps):
    folder = write_store(tmp_path, 22)
    with (folder / "store.toml").open("a") as settings:
        settings.write("[privacy]\nkeep_days = 60\n")
    growth = asyncio.run(growth_in_steps(folder, tmp_path / "data", steps))
    assert [name for name, more in growth.items() if more >= MANY - FEW] == [WHOLE], growth
