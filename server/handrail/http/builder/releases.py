"""Publishing a draft or discarding it, and the list of versions to go back to."""

import asyncio
from functools import partial

from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import Response

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.versions import agents, publishing
from handrail.desk.versions.drafts import Overtaken
from handrail.dialogue.desk_events.versions import Environment
from handrail.dialogue.questions import ReaderError
from handrail.http.builder.changes import changes_since
from handrail.http.builder.draft import Draft, go_to, posted, route
from handrail.http.builder.reader_tab import missing_keys
from handrail.http.lookups import desk_of, desk_url
from handrail.http.templates import page
from handrail.service.problems import DefinitionError
from handrail.storage.versions import Agent, Version

DONE = {
    "published": "Published. New chats get it now, and open ones finish on their own version.",
    "moved": "Done. New chats get that version now, and open ones finish on their own.",
}


async def review(request: Request, login: SignedIn, draft: Draft, problem: object = "") -> Response:
    published = draft.standing.published
    return page(
        request,
        "builder/publish.html",
        login=login,
        problem=problem,
        draft=draft,
        faults=await asyncio.to_thread(draft.faults),
        changes=changes_since(published.text if published else draft.base.text, draft),
        missing_keys=missing_keys(draft.values),
        typed=await request.form() if problem else {},
        note_limit=publishing.NOTE_LIMIT,
    )


async def publish(request: Request, login: SignedIn, draft: Draft) -> Response:
    note, revision, pointers, named = await posted(
        request, "note", "revision", "pointers", "environment"
    )
    environment = _environment(named)
    agents.check_seen(draft.agent, revision)
    if await asyncio.to_thread(draft.faults):
        raise Refused("Nothing was published.")
    await _prove(request, draft.agent.store, draft.agent.draft)

    def work(session: Session) -> None:
        standing = agents.standing_of(session, draft.agent.store, draft.agent.name)
        agent = standing.agent
        agents.check_seen(agent, revision)
        _check_unmoved(agent, pointers)
        if standing.is_in(environment):
            raise Refused(f"This draft is already in {environment}.")
        publishing.publish(session, agent, agent.draft, note, login.staff, environment)

    await desk_of(request).db.write(work)
    await desk_of(request).versions.tick()
    return go_to(f"{draft.path}/versions?done=published")


async def discard(request: Request, login: SignedIn, draft: Draft) -> Response:
    [revision] = await posted(request, "revision")

    def work(session: Session) -> None:
        standing = agents.standing_of(session, draft.agent.store, draft.agent.name)
        agents.check_seen(standing.agent, revision)
        agents.discard(session, standing, login.staff)

    await desk_of(request).db.write(work)
    return go_to(draft.path)


async def versions(
    request: Request, login: SignedIn, draft: Draft, problem: object = ""
) -> Response:
    return page(
        request,
        "builder/versions.html",
        login=login,
        problem=problem,
        done=DONE.get(request.query_params.get("done", ""), ""),
        draft=draft,
        versions=(await _versions(request, draft))[::-1],
        desk_url=desk_url(request),
    )


async def point(request: Request, login: SignedIn, draft: Draft) -> Response:
    number, pointers, named = await posted(request, "number", "pointers", "environment")
    environment = _environment(named)
    version = next((v for v in await _versions(request, draft) if str(v.number) == number), None)
    if version is None:
        raise Refused("This agent has no such version.")
    await _prove(request, version.store, version.text)

    def work(session: Session) -> None:
        agent = publishing.agent_of(session, version.store, version.agent)
        _check_unmoved(agent, pointers)
        publishing.roll_back(session, agent, version.number, login.staff, environment)

    await desk_of(request).db.write(work)
    await desk_of(request).versions.tick()
    return go_to(f"{draft.path}/versions?done=moved")


async def _versions(request: Request, draft: Draft) -> list[Version]:
    read = partial(publishing.versions_of, store=draft.agent.store, agent=draft.agent.name)
    return await desk_of(request).db.read(read)


async def _prove(request: Request, store: str, text: str) -> None:
    """The reader learns here, off the event loop and outside any transaction."""
    try:
        await desk_of(request).versions.build(store, text)
    except (DefinitionError, ReaderError) as error:
        raise Refused(f"Nothing was changed, because it cannot start. {error}") from None


def _check_unmoved(agent: Agent, pointers: str) -> None:
    if pointers != f"{agent.production} {agent.development}":
        raise Overtaken("Another version has gone live meanwhile. Look again, then try again.")


def _environment(named: str) -> Environment:
    for environment in publishing.ENVIRONMENTS:
        if environment == named:
            return environment
    raise Refused("Choose development or production.")


routes = [
    route("GET", "/publish", review),
    route("POST", "/publish", publish, back=review),
    route("POST", "/discard", discard, back=review),
    route("GET", "/versions", versions),
    route("POST", "/versions", point, back=versions),
]
