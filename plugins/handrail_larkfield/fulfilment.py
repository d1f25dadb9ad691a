"""The fulfilment database: shipments, scans, stock and packing waves."""

from datetime import date, timedelta
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from handrail_larkfield.database import Database, Statement


class Scan(BaseModel):
    day: date
    source: Literal["warehouse", "carrier"]
    kind: str
    detail: str

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.source} scan on {self.day}: {self.kind.replace('-', ' ')}{detail}"


class Reship(BaseModel):
    warehouse: str
    units: int
    arrives: date


class Shipment(BaseModel):
    number: str
    item: str
    price: Decimal
    shipping: Decimal
    promised: date
    wave: str
    as_of: date
    scans: list[Scan]
    reships: list[Reship]
    """From each warehouse that has the item, the earliest first."""
    held_in_wave: list[str]
    has_incident: bool
    done: set[str]

    def report(self) -> list[str]:
        stock = (f"{x.warehouse} has {x.units}, to arrive {x.arrives}" for x in self.reships)
        return [
            f"{self.number}: {self.item}, {self.price} plus {self.shipping} shipping, "
            f"promised for {self.promised}.",
            *(f"A {scan}." for scan in self.scans),
            f"Stock: {'; '.join(stock) or 'none'}.",
            f"Held in wave {self.wave}: {', '.join(self.held_in_wave) or 'none'}.",
        ]


class Fulfilment(Database):
    name = "fulfilment"
    schema = """
    CREATE TABLE warehouses (name TEXT PRIMARY KEY, transit_days INTEGER NOT NULL);
    CREATE TABLE stock (
        warehouse TEXT NOT NULL REFERENCES warehouses,
        item TEXT NOT NULL,
        units INTEGER NOT NULL CHECK (units >= 0),
        PRIMARY KEY (warehouse, item)
    );
    CREATE TABLE shipments (
        number TEXT PRIMARY KEY,
        email TEXT NOT NULL,
        item TEXT NOT NULL,
        price TEXT NOT NULL,
        shipping TEXT NOT NULL,
        wave TEXT NOT NULL,
        promised TEXT NOT NULL
    );
    CREATE TABLE scans (
        id INTEGER PRIMARY KEY,
        number TEXT NOT NULL REFERENCES shipments,
        day TEXT NOT NULL,
        source TEXT NOT NULL,
        kind TEXT NOT NULL,
        detail TEXT NOT NULL
    );
    CREATE TABLE incidents (wave TEXT PRIMARY KEY, held INTEGER NOT NULL, day TEXT NOT NULL);
    CREATE VIEW held AS
        SELECT wave, number, item, detail, day FROM shipments JOIN scans USING (number)
        WHERE kind = 'held'
        AND id IN (SELECT max(id) FROM scans WHERE source = 'warehouse' GROUP BY number);
    """

    async def shipment(self, order: str, email: str) -> Shipment | None:
        found = await self.rows(
            "SELECT * FROM shipments WHERE number = ? AND email = ?", order, email
        )
        if not found:
            return None
        row, today = dict(found[0]), self.today()
        scans = await self.rows("SELECT * FROM scans WHERE number = ? ORDER BY day, id", order)
        stock = await self.rows(
            """SELECT name, units, transit_days FROM stock JOIN warehouses ON name = warehouse
            WHERE item = ? AND units > 0 ORDER BY transit_days, name""",
            row["item"],
        )
        held = await self.rows("SELECT number FROM held WHERE wave = ? ORDER BY 1", row["wave"])
        incidents = await self.rows("SELECT 1 FROM incidents WHERE wave = ?", row["wave"])
        return Shipment(
            **row,
            as_of=today,
            scans=[Scan(**dict(scan)) for scan in scans],
            reships=[
                Reship(warehouse=name, units=units, arrives=today + timedelta(days))
                for name, units, days in stock
            ],
            held_in_wave=[number for (number,) in held],
            has_incident=bool(incidents),
            done=await self.done(order),
        )

    async def open_incident(self, shipment: Shipment) -> bool:
        """False if the wave has one already."""
        insert = "INSERT OR IGNORE INTO incidents VALUES (?, ?, ?) RETURNING wave"
        held = len(shipment.held_in_wave)
        return bool(await self.rows(insert, shipment.wave, held, str(self.today())))


def take_from_stock(shipment: Shipment) -> Statement:
    take = "UPDATE stock SET units = units - 1 WHERE warehouse = ? AND item = ?"
    return take, shipment.reships[0].warehouse, shipment.item
