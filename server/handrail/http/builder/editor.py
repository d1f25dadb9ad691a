"""The editor, which saves a draft one field at a time."""

import asyncio
from typing import Any

from sqlmodel import Session
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.versions import agents, drafts
from handrail.desk.versions.differences import differences, settings_in
from handrail.http.builder.draft import Draft, draft_in_path, go_to, posted, route
from handrail.http.builder.fields import fingerprint
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE, page, render


async def editor(request: Request, login: SignedIn, draft: Draft, problem: object = "") -> Response:
    faults = await asyncio.to_thread(draft.faults)

    return page(
        request, "builder/editor.html", login=login, draft=draft, faults=faults, problem=problem
    )


async def save(request: Request, login: SignedIn, draft: Draft) -> Response:
    """Answers with every field as it now stands, so that the page shows colleagues' work too."""
    id, typed, was = await posted(request, "field", "text", "was")
    if (field := draft.fields.get(id)) is None:
        why = "This setting cannot be changed here, or has been removed. Reload the page."
        return JSONResponse({"refusal": why}, 400, PRIVATE)

    def work(session: Session) -> None:
        standing = agents.standing_of(session, draft.agent.store, draft.agent.name)
        agent, published = standing.agent, standing.published
        value, current = field.parse(typed), settings_in(agent.draft).get(field.key)
        if field.show(current) == field.show(True if value == {} else value):
            return
        if fingerprint(current) != was:
            raise drafts.Overtaken(f"{agent.changed_by} has changed this meanwhile.")
        if field.control != "table" and field.show(value) == field.show(None):
            # Back at its default, it is spelt as it was published, so that it is no change.
            before = settings_in(published.text).get(field.key) if published else None
            value = before if field.show(before) == field.show(None) else None
        _put(standing, field.key, value, login)

    answer: dict[str, Any] = {}
    try:
        await desk_of(request).db.write(work)
    except drafts.Overtaken as refusal:
        answer = {"refusal": str(refusal), "overtaken": True}
    except Refused as refusal:
        return JSONResponse({"refusal": str(refusal)}, 400, PRIVATE)
    status, draft = 409 if answer else 200, await draft_in_path(request)
    answer |= {
        "fields": {id: draft.state_of(each) for id, each in draft.fields.items()},
        "faults": await asyncio.to_thread(draft.faults),
        "revision": draft.agent.revision,
        "badge": render("builder/badge.html", standing=draft.standing),
    }
    return JSONResponse(answer, status, PRIVATE)


async def add(request: Request, login: SignedIn, draft: Draft) -> Response:
    table, typed = await posted(request, "table", "name")
    parents = {".".join(each.adds[0]): each.adds[0] for each in draft.sections if each.adds}
    if table not in parents:
        raise Refused("Nothing can be added there.")
    key = *parents[table], agents.short_name(typed)

    def work(session: Session) -> None:
        standing = agents.standing_of(session, draft.agent.store, draft.agent.name)
        if key in settings_in(standing.agent.draft):
            raise Refused(f"There is already one named {key[-1]}.")
        _put(standing, key, {"label": typed.strip()} if table == "asides" else {}, login)

    await desk_of(request).db.write(work)
    return go_to(f"{draft.path}?at={'.'.join(key)}")


async def remove(request: Request, login: SignedIn, draft: Draft) -> Response:
    id, revision = await posted(request, "table", "revision")
    key = next((each.table for each in draft.sections if ".".join(each.table) == id), ())
    if not key:
        raise Refused("That is not there to remove.")

    def work(session: Session) -> None:
        standing = agents.standing_of(session, draft.agent.store, draft.agent.name)
        agents.check_seen(standing.agent, revision)
        _put(standing, key, None, login)

    await desk_of(request).db.write(work)
    return go_to(f"{draft.path}?at=add.{'.'.join(key[:-1])}")


def _put(standing: agents.Standing, key: drafts.Key, value: Any, login: SignedIn) -> None:
    agent, published = standing.agent, standing.published
    drafts.change(agent, key, value, login.staff, was=drafts.value_in(agent.draft, key))
    # A change that was undone leaves no trace, so the draft still follows what is published.
    if published and not differences(published.text, agent.draft):
        agent.draft = published.text


routes = [
    route("GET", "", editor),
    route("POST", "/save", save),
    route("POST", "/add", add, back=editor),
    route("POST", "/remove", remove, back=editor),
]
