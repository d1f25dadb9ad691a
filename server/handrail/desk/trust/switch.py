"""The switch that sets each store's mode. Nothing is cached, so it holds in every process."""

from sqlmodel import Session, col, select

from handrail.desk.parts import Part
from handrail.desk.refusals import Refused
from handrail.desk.roles import check_admin
from handrail.desk.trail import Actor, record
from handrail.storage.engines import upsert
from handrail.storage.tables import table_of
from handrail.storage.trust import Mode, StoreMode

MODES: dict[Mode, tuple[str, str]] = {
    "automatic": ("Automatic", "The agent makes the changes that the store's rules allow."),
    "staff-approve": (
        "Staff approve",
        "The agent answers customers, and every change waits for approval.",
    ),
    "staff-only": ("Staff only", "The agent is off. Every chat goes straight to the inbox."),
    "hidden": ("Widget hidden", "No new chat can start. Those under way finish with staff."),
}
"""For each, a label and a sentence."""


class Switch(Part):
    async def start(self) -> None:
        """Whichever was changed last holds: store.toml, or the admin's page."""

        def follow_files(session: Session) -> None:
            for store in self.core.versions.files.values():
                mode = store.settings.mode
                first = upsert(table_of(StoreMode)).values(store=store.id, mode=mode, in_file=mode)
                session.exec(first.on_conflict_do_nothing())
                row = session.get_one(StoreMode, store.id, with_for_update=True)
                if row.in_file != mode:
                    row.in_file = mode
                    _turn(session, row, mode, "store.toml")

        await self.core.db.write(follow_files)

    async def modes(self) -> dict[str, Mode]:
        query = select(StoreMode).where(col(StoreMode.store).in_(self.core.stores))
        query = query.order_by(col(StoreMode.store))
        return await self.core.db.read(lambda s: {row.store: row.mode for row in s.exec(query)})

    async def set(self, store: str, mode: str, by: Actor) -> None:
        """Raises `Refused`."""
        if store not in self.core.stores:
            raise Refused("There is no such store.")
        if mode not in MODES:
            raise Refused("Choose one of the four modes.")

        def write(session: Session) -> None:
            check_admin(session, by)
            _turn(session, session.get_one(StoreMode, store, with_for_update=True), mode, by)

        await self.core.db.write(write)


def _turn(session: Session, row: StoreMode, mode: Mode, by: Actor) -> None:
    if row.mode != mode:
        detail = f"From {MODES[row.mode][0].lower()} to {MODES[mode][0].lower()}"
        record(session, by, "access", "Set the mode", detail, store=row.store)
        row.mode = mode
