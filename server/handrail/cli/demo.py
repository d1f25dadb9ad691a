"""`handrail demo`: the example stores, each with a storefront, and a staff login."""

import secrets
from pathlib import Path

import click

from handrail.cli.database import with_database
from handrail.cli.logs import start_logging
from handrail.cli.options import FOLDER, host_option, port_option
from handrail.cli.serve import ready_stores, run, take_port
from handrail.desk.folders import DATA
from handrail.desk.staff import add_staff, find_staff, set_password
from handrail.desk.stores import example_stores
from handrail.http.app import create_app
from handrail.http.server import address_of
from handrail.storage.database import Database

STAFF_EMAIL = "robin@example.com"
FIRST_STORE = "outdoor"


@click.command("demo")
@host_option
@port_option
@click.option(
    "--data",
    type=FOLDER,
    # Apart from `serve`'s, so that the demo's login opens no real inbox.
    default=DATA / "demo",
    show_default=True,
    metavar="DIR",
    help="The folder that holds the demo's chats and shops.",
)
def command(host: str, port: int, data: Path) -> None:
    """Try Handrail on made-up shops, with no set-up."""
    start_logging("text")
    with take_port(host, port) as listener:
        examples = example_stores()
        stores = ready_stores([examples.pop(FIRST_STORE), *examples.values()], data)
        password = with_database(data, _new_password)
        address = address_of(listener)
        banner = [
            "The Handrail demo is running.",
            "",
            *(f"  Storefront:  {address}/demo/{store.id}" for store in stores),
            f"  Staff inbox: {address}/inbox",
            f"  Email:       {STAFF_EMAIL}",
            f"  Password:    {password}",
            "",
            f"Its chats and shops are kept in {data}",
        ]
        run(create_app(data, stores, demo=True), listener, banner)


async def _new_password(db: Database) -> str:
    password = secrets.token_hex(8)
    if await find_staff(db, STAFF_EMAIL):
        await set_password(db, STAFF_EMAIL, password)
    else:
        await add_staff(db, STAFF_EMAIL, "Robin", password)
    return password
