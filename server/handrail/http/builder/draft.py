"""A draft as the builder's pages see it: its fields, their values, and what is wrong."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.desk.versions import checking
from handrail.desk.versions.agents import Standing, standing_of
from handrail.desk.versions.differences import settings_in
from handrail.dialogue.phrasing import capitalised
from handrail.http.access.guards import admin_only
from handrail.http.builder.fields import Field, fingerprint
from handrail.http.builder.tabs import tabs_for
from handrail.http.lookups import desk_of

HOME = "/admin/agents"
BODY_LIMIT = 512 * 1024


class Draft:
    def __init__(self, base: Store, standing: Standing) -> None:
        """Too slow for the event loop, as is `faults`."""
        self.base, self.standing, self.agent = base, standing, standing.agent
        self.path = f"{HOME}/{self.agent.store}/{self.agent.name}"
        self.values = settings_in(self.agent.draft)
        self.tabs = tabs_for(base, self.agent.draft)
        self.sections = [section for tab in self.tabs for section in tab.sections]
        self.fields = {each.id: each for section in self.sections for each in section.fields}

    def state_of(self, field: Field) -> dict[str, Any]:
        value = self.values.get(field.key)
        return {"text": field.show(value), "was": fingerprint(value)}

    def faults(self) -> dict[str, str]:
        """Why the draft is invalid, by field. What belongs to no field is under ""."""
        found: dict[str, list[str]] = {}
        for problem in checking.problems_in(self.base, self.agent.draft):
            field = self._field_at(problem.place)
            why = f"{capitalised(problem.what)}. {_as_typed(problem.fix)}"
            found.setdefault(field, []).append(
                why if field else f"{self._named(problem.place)}: {why}"
            )
        return {field: " ".join(dict.fromkeys(whys)) for field, whys in found.items()}

    def label_of(self, field: Field) -> str:
        section = next(each for each in self.sections if field in each.fields)
        return f"{section.title}: {field.label}"

    def _named(self, place: str) -> str:
        for section in self.sections:
            if section.adds and ".".join(section.adds[0]) == place:
                return f"{section.title}, a {section.adds[1]}"
        return place

    def _field_at(self, place: str) -> str:
        """The one that holds the place, or else the first inside it."""
        holding = [id for id in self.fields if f"{place}.".startswith(f"{id}.")]
        inside = (id for id in self.fields if id.startswith(f"{place}."))
        return max(holding, key=len, default="") or next(inside, "")


def _as_typed(fix: str) -> str:
    """An example for a field, without the key and quotes that it has in store.toml."""
    return re.sub(r'(For example: )\S+ = "?([^"[{]*)"?$', r"\1\2", fix)


async def draft_in_path(request: Request) -> Draft:
    desk, store, name = desk_of(request), *map(request.path_params.get, ("store", "agent"))
    try:
        base = desk.versions.files[str(store)]
        standing = await desk.db.read(partial(standing_of, store=base.id, name=str(name)))
    except (KeyError, Refused):
        raise HTTPException(404) from None
    return await asyncio.to_thread(Draft, base, standing)


Action = Callable[[Request, SignedIn, Draft], Awaitable[Response]]


def route(method: str, path: str, action: Action, back: Callable[..., Any] | None = None) -> Route:
    """One of an agent's. After a refusal, the page `back` says why, on the draft as it now is."""

    async def handler(request: Request, login: SignedIn) -> Response:
        try:
            return await action(request, login, await draft_in_path(request))
        except Refused as refusal:
            if back is None:
                raise
            response: Response = await back(request, login, await draft_in_path(request), refusal)
            response.status_code = 409
            return response

    address = HOME + "/{store}/{agent}" + path
    return Route(address, admin_only(handler), methods=[method], max_body_size=BODY_LIMIT)


async def posted(request: Request, *names: str) -> list[str]:
    form = await request.form()
    return [str(form.get(name, "")) for name in names]


def go_to(address: str) -> Response:
    return RedirectResponse(address, 303)
