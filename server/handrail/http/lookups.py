"""The desk behind a request, and the store or conversation that its address names."""

from sqlmodel import col, select
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from handrail.desk.desk import Desk
from handrail.desk.stores import MAIN, Store
from handrail.storage.tables import Conversation, Staff
from handrail.storage.versions import Agent


def desk_of(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


def desk_url(request: Request) -> str:
    return (desk_of(request).outbox.public_url or str(request.base_url)).rstrip("/")


def store_in_path(connection: HTTPConnection) -> Store:
    if store := desk_of(connection).versions.addressed.get(connection.path_params["store"]):
        return store
    raise HTTPException(404)


def store_in_query(request: Request) -> Store:
    """Or else the first."""
    stores = desk_of(request).stores
    if store := stores.get(request.query_params.get("store") or next(iter(stores), "")):
        return store
    raise HTTPException(404)


async def store_and_agents(request: Request) -> tuple[Store, dict[str, Agent]]:
    """The store in the query, and its agents, the main one first."""
    store = store_in_query(request)
    query = select(Agent).filter_by(store=store.id).order_by(col(Agent.name) != MAIN, Agent.name)
    return store, await desk_of(request).db.read(lambda s: {x.name: x for x in s.exec(query)})


async def conversation_for(connection: HTTPConnection, staff: Staff) -> Conversation | None:
    """The one in the address, if there is such a one and they may see it."""
    wanted = connection.path_params.get("conversation", "")
    row = await desk_of(connection).handoffs.row(wanted) if wanted else None
    return row if row and staff.may_see(row.store) else None
