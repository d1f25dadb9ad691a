"""The list of agents: new, duplicate, archive and restore."""

from functools import partial

from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.versions import agents
from handrail.desk.versions.differences import settings_in
from handrail.desk.versions.publishing import agent_of
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.builder.draft import HOME, Draft, go_to, posted, route
from handrail.http.lookups import desk_of
from handrail.http.templates import page

DONE = {
    "archived": "Archived. It starts no new chats, and those under way can finish.",
    "restored": "Restored. It takes new chats again.",
}


async def overview(request: Request, login: SignedIn, problem: str = "") -> Response:
    desk = desk_of(request)
    return page(
        request,
        "builder/agents.html",
        400 if problem else 200,
        login=login,
        problem=problem,
        done=DONE.get(request.query_params.get("done", ""), ""),
        stores=desk.stores,
        standings=await desk.db.read(partial(agents.standings, stores=list(desk.stores))),
        reader_in=lambda text: settings_in(text).get(("reader",), "local"),
        typed=await request.form() if problem else request.query_params,
    )


async def create(request: Request, login: SignedIn) -> Response:
    """`source` is STORE, to start from its file, or STORE/AGENT, to copy that agent's draft."""
    desk, (name, source) = desk_of(request), await posted(request, "name", "source")
    store, _, original = source.partition("/")

    def work(session: Session) -> str:
        if store not in desk.stores:
            raise Refused("There is no such store.")
        file = desk.versions.files[store]
        text = agent_of(session, store, original).draft if original else file.text
        return agents.create(session, store, name, text, login.staff).name

    try:
        return go_to(f"{HOME}/{store}/{await desk.db.write(work)}")
    except Refused as refusal:
        return await overview(request, login, str(refusal))


async def ask_to_archive(request: Request, login: SignedIn, draft: Draft) -> Response:
    return page(request, "builder/archive.html", login=login, problem="", draft=draft)


async def archive(request: Request, login: SignedIn, draft: Draft) -> Response:
    desk, archived = desk_of(request), "restore" not in await request.form()

    def work(session: Session) -> None:
        agent = agent_of(session, draft.agent.store, draft.agent.name)
        agents.set_archived(session, agent, archived, login.staff)

    await desk.db.write(work)
    await desk.versions.tick()
    return go_to(f"{HOME}?done={'archived' if archived else 'restored'}")


routes = [
    Route(HOME, admin_only(overview)),
    Route(HOME, admin_only(create), methods=["POST"], max_body_size=FORM_LIMIT),
    route("GET", "/archive", ask_to_archive),
    route("POST", "/archive", archive),
]
