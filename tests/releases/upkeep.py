"""What admins do on the desk that is frozen. Add to it for each new table."""

from contextlib import suppress

from sqlmodel import select

from handrail.desk import invitations, logins, staff
from handrail.desk.refusals import Refused
from handrail.desk.retention import Period
from handrail.desk.review.teaching import mark_reviewed
from handrail.desk.saved_replies import save_reply
from handrail.desk.throttle import Client
from handrail.desk.versions import agents, drafts, publishing
from handrail.storage.inbox_tables import Sighting
from handrail.storage.review import Doubt
from handrail.storage.tables import now

ADMIN, PASSWORD = "admin@lantern.example", "a password for tests only"


async def hire(desk):
    admin = await staff.add_staff(desk.db, ADMIN, "Alex", PASSWORD)
    stores = ["lantern", "bikes"]
    robin = await staff.add_staff(
        desk.db, "robin@lantern.example", "Robin", PASSWORD, stores=stores
    )
    await logins.sign_in(desk.db, ADMIN, PASSWORD, Client("192.0.2.7", "a browser"))
    with suppress(Refused):
        await logins.sign_in(desk.db, robin.email, "a wrong password", Client("192.0.2.8"))
    await invitations.invite(desk.db, "new@lantern.example", "staff", None, admin)
    return admin, robin


async def publish(desk, admin):
    def write(session):
        agent = publishing.agent_of(session, "lantern")
        drafts.change(agent, ("plugins", "refunds", "window_days"), 40000, admin, was=36500)
        publishing.publish(session, agent, agent.draft, "A longer window", admin, "production")
        drafts.change(agent, ("persona", "tone"), "brief", admin, was="friendly")
        agents.create(session, "lantern", "Night shift", agent.draft, admin)

    await desk.db.write(write)
    await desk.versions.tick()


async def give_goodwill(chat, who):
    order = {"order_id": "1000000007", "email": "gus@example.com"}
    assert (await chat.run(who, "goodwill-credit", **order, payout="5.00")).receipt.status == "ok"


async def look_after(desk, admin):
    def review(session):
        doubt = session.exec(select(Doubt).filter_by(store="lantern")).first()
        mark_reviewed(
            session, publishing.agent_of(session, "lantern"), [f"{doubt.conversation}:{doubt.seq}"]
        )

    await desk.db.write(review)
    await save_reply(desk.db, admin, "sorry", "Sorry about order {{order_id}}.", "lantern")
    await desk.uploads.save("lantern", "wicks.md", b"# Wicks\n\nTrim a wick to 5 mm.\n", admin)
    await desk.visitors.pin("lantern", "Closed on Monday.")
    await desk.switch.set("pantry", "staff-only", admin)
    await desk.privacy.keep_for(desk.stores["bikes"], Period(3650), admin)
    await desk.db.write(lambda session: session.merge(Sighting(staff_id=admin.id, seen=now())))
    await desk.waiting.tick()
    await desk.outbox.tick()
    await desk.outbox.idle(10)
