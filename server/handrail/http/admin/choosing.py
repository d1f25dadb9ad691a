"""Which store and agent an admin's page is about."""

from sqlmodel import col, select
from starlette.exceptions import HTTPException
from starlette.requests import Request

from handrail.desk.stores import MAIN, Store
from handrail.http.access.identity import desk_of
from handrail.storage.versions import Agent


async def store_and_agents(request: Request) -> tuple[Store, dict[str, Agent]]:
    """The store that the address names, or else the first, and its agents, the main one first."""
    desk = desk_of(request)
    store = desk.stores.get(request.query_params.get("store") or next(iter(desk.stores), ""))
    if store is None:
        raise HTTPException(404)
    query = select(Agent).filter_by(store=store.id).order_by(col(Agent.name) != MAIN, Agent.name)
    return store, await desk.db.read(lambda s: {each.name: each for each in s.exec(query)})
