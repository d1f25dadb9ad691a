"""Fills a desk quickly: plays some conversations, then copies their rows in every table."""

import itertools
import random
from datetime import timedelta
from functools import reduce

import sqlalchemy as sa

from benchmarks.returning import order_of, turns_of
from handrail.desk.desk import open_desk
from handrail.desk.staff import find_staff
from handrail.desk.stores import load_store
from handrail.storage import postgres, sqlite
from handrail.storage.copying import all_tables, count
from handrail.storage.database import DATABASE_FILE
from handrail.storage.engines import shared_url
from handrail.storage.tables import Conversation, now, table_of
from handrail.testing import ScriptedReader
from support.desk import Customer

ENDED = {"refund": 48, "track": 30, "helped": 17}
STORIES = ENDED | {"agent": 2, "waiting": 1, "mine": 1, "snoozed": 1}
"""How many in a hundred."""
WORDINGS = 4
ORDERS = len(STORIES) * WORDINGS
"""The store needs one for each conversation that is played."""
COLOURS = "amber beige coral denim ebony fawn ginger hazel indigo jade khaki lilac".split()  # noqa: SIM905
"""Half of the copies mention the first, a quarter the second, and so on."""
COLOUR, BYE, YES = "somecolour", "no that's all", "Yes, go ahead"
AT_ONCE = 5000
UNIQUE = {"id", "visitor", "customer", "subject", "call_key"}
TO_COME = {"due", "expires", "snoozed_until"}
_copies = sa.Table(
    "copies",
    sa.MetaData(),
    sa.Column("number", sa.Integer, primary_key=True),
    *(sa.Column(f"{age}_{x}", sa.Text) for age in ("old", "new") for x in range(4)),
    sa.Column("at", table_of(Conversation).c.updated.type),
    sa.Column("day", sa.Date),
    prefixes=["TEMPORARY"],
)


def copied_order(number):
    """The order and the email of a copy."""
    return order_of(1_000_000 + number)[:2]


async def play(folder, data, wordings=WORDINGS):
    """Gives each story's conversations, with their numbers. Kim must be on the staff."""
    script = {BYE: {"more": "no"}}
    store, played = load_store(folder, data, reader=ScriptedReader(script)), {}
    async with open_desk(data, [store]) as desk:
        kim = await find_staff(desk.db, "kim@example.com")
        for number, (story, _) in enumerate(itertools.product(STORIES, range(wordings))):
            customer = Customer(desk, f"history {number}")
            await _act_out(story, number, customer, kim, script)
            played.setdefault(story, []).append((customer.id, number))
        desk.waiting.clock = lambda: now() + timedelta(hours=1)
        await desk.waiting.tick()  # So that no copy has a reminder due.
    return played


async def _act_out(story, number, customer, kim, script):
    desk, chat, (order, email, item) = customer.desk, customer.id, order_of(number)
    opening, *details, _, _ = turns_of(number)
    reading = {"intent": "refund", "reason": "damaged"}
    if story == "track":
        opening, reading = f"where has my {item} got to", {"intent": "track"}
    script[opening := f"{opening}. It is the {COLOUR} one"] = reading
    for text in [opening, *details]:
        await customer.say(text)
    if story == "refund":
        await customer.press(YES)
        await customer.settled()
    if story in ("refund", "track"):
        assert (await customer.say(BYE)).status == "resolved"
        await desk.visitors.rate(chat, 5 - number % 3)
    elif story != "agent":
        script[plea := "I would rather speak to somebody about this"] = {"escalation": "request"}
        assert (await customer.say(plea)).status == "waiting"
    if story in ("helped", "mine", "snoozed"):
        await desk.handoffs.claim(chat, kim)
        await desk.handoffs.reply(chat, kim, f"Sorry about your {item}. I have order {order}.", "1")
        await customer.say(f"Thank you. Please write to {email} when you know more")
        await desk.triage.note(chat, kim, "Asked the warehouse", "2")
        await desk.triage.tag(chat, kim, "late" if number % WORDINGS else "vip")
    if story == "helped":
        await desk.handoffs.resolve(chat, kim)
    if story == "snoozed":
        await desk.triage.snooze(chat, kim, now() + timedelta(days=1))


def multiply(data, played, size):
    """Until `size` are stored. Those that have ended are spread over the last 29 days."""
    url = shared_url()
    engine = postgres.engine_for(url) if url else sqlite.engine_for(data / DATABASE_FILE)
    with engine.connect() as connection:
        if not url:
            for pragma in ("synchronous=OFF", "cache_size=-500000", "temp_store=MEMORY"):
                connection.connection.execute(f"PRAGMA {pragma}")
        _copies.create(connection)
        numbers = range(count(connection, table_of(Conversation)), size)
        tables = [each for each in all_tables() if _owner(each) is not None]
        for start in range(0, len(numbers), AT_ONCE):
            batch = [_copy(played, x, numbers) for x in numbers[start : start + AT_ONCE]]
            connection.execute(_copies.delete())
            connection.execute(_copies.insert(), batch)
            for table in tables:
                connection.execute(_copying(table))
            connection.commit()
        if url:  # What autovacuum would have done by now.
            connection.connection.dbapi_connection.autocommit = True
            connection.connection.execute("VACUUM ANALYZE")
    engine.dispose()


def _copy(played, number, numbers):
    pick = random.Random(number)
    [story] = pick.choices(list(played), [STORIES[each] for each in played])
    conversation, original = pick.choice(played[story])
    colour = COLOURS[min(f"{number:b}"[::-1].index("1"), len(COLOURS) - 1)]
    span = timedelta(29) if story in ENDED else timedelta(minutes=20)
    at = now() - span * (numbers.stop - number) / len(numbers)

    def marks(id_, order, email, colour):
        return id_, order, email.partition("@")[0], colour

    old = marks(conversation, *order_of(original)[:2], COLOUR)
    new = marks(f"{pick.getrandbits(128):032x}", *copied_order(number), colour)
    swaps = {f"{age}_{n}": x for age, xs in (("old", old), ("new", new)) for n, x in enumerate(xs)}
    return swaps | {"number": number, "at": at, "day": at.date()}


def _owner(table):
    return table.c.id if table.name == "conversations" else table.c.get("conversation")


def _copying(table):
    c = _copies.c

    def fresh(column):
        kind = getattr(column.type, "impl_instance", column.type)
        if column is _owner(table):
            return c.new_0
        if isinstance(kind, sa.DateTime) and column.name not in TO_COME:
            return sa.case((column.is_not(None), c.at))
        if isinstance(kind, sa.Date):
            return c.day
        if not isinstance(kind, sa.String):
            return column
        if column.name in UNIQUE:
            return c.new_0 + column
        swaps = [(c[f"old_{n}"], c[f"new_{n}"]) for n in range(4)]
        return reduce(lambda text, swap: sa.func.replace(text, *swap), swaps, column)

    columns = [each for each in table.c if each is not table.autoincrement_column]
    rows = sa.select(*map(fresh, columns)).join_from(_copies, table, _owner(table) == c.old_0)
    return table.insert().from_select(columns, rows.order_by(c.number))
