"""The live preview beside the editor."""

from typing import Annotated

from pydantic import BaseModel, EmailStr, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from handrail.desk import customer_view
from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.rehearsal import PHOTO
from handrail.desk.versions.preview import MOST_MESSAGES, Preview
from handrail.dialogue.events import Press
from handrail.dialogue.forms import SUBMIT
from handrail.dialogue.questions import ReaderError
from handrail.http.access.guards import admin_only
from handrail.http.colours import palette
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE, render
from handrail.running.intake import FIELD_LIMIT
from handrail.service.problems import DefinitionError
from handrail.service.shop import ShopWindow, Showroom
from handrail.storage.versions import Agent

MOVE_LIMIT = 1024 * 1024
STARTED_AGAIN = "The chat started again, because the draft had changed."
UNREADABLE = "That could not be read. Check the customer's email address, or restart the preview."


class Said(BaseModel):
    text: str | None = None
    press: Press | None = None
    filled: dict[str, Annotated[str, Field(max_length=MESSAGE_LIMIT)]] = {}


class Move(Said):
    """Without a text, it restarts the chat."""

    chat: str = Field("", max_length=64)
    customer: EmailStr | None = None
    earlier: list[Said] = Field([], max_length=MOST_MESSAGES)
    """So that any process can take the chat up, by playing what it has missed."""


async def agent_in_path(request: Request) -> Agent:
    path = request.path_params
    if agent := await desk_of(request).previews.agent(path["store"], path["agent"]):
        return agent
    raise HTTPException(404)


def faults_in(error: Exception) -> list[str]:
    """Why a draft does not build, without the path of a file that it is not in."""
    return [line.rpartition("store.toml: ")[2] for line in str(error).splitlines()]


@admin_only
async def pane(request: Request, login: SignedIn) -> Response:
    await agent_in_path(request)
    html = render(
        "builder/preview/pane.html", request=request, login=login, limit=MESSAGE_LIMIT, photo=PHOTO
    )
    return HTMLResponse(html, headers=PRIVATE)


@admin_only
async def move(request: Request, login: SignedIn) -> Response:
    agent, previews = await agent_in_path(request), desk_of(request).previews
    try:
        sent = Move.model_validate_json(str((await request.form()).get("move")))
    except ValidationError:
        return JSONResponse({"refused": UNREADABLE}, 400, PRIVATE)
    assert login.staff.id is not None
    known_as = "" if sent.text is None else sent.chat
    try:
        preview = await previews.open(login.staff.id, agent, sent.customer or "", known_as)
        going_on = preview.id == known_as
        missed = sent.earlier[len(preview.inspections) :] if going_on else []
        for said in missed:
            await preview.send(said.text or "", said.press, said.filled)
        after = preview.chat.view.seq if going_on and not missed else 0
        # A press belongs to a question of the chat that has gone.
        if sent.text is not None and (going_on or not sent.press):
            await preview.send(sent.text, sent.press, sent.filled)
    except (DefinitionError, ReaderError) as error:
        return JSONResponse({"faults": faults_in(error)}, 422, PRIVATE)
    except Refused as refusal:
        return JSONResponse({"refused": str(refusal)}, 400, PRIVATE)
    note = STARTED_AGAIN if sent.chat and sent.text is not None and not going_on else ""
    taken = {"note": note, "taken": len(preview.inspections)}
    return JSONResponse({**await _update(preview, after), **taken}, headers=PRIVATE)


async def _update(preview: Preview, after: int) -> dict[str, object]:
    store, view = preview.chat.store, preview.chat.view
    shops, hosts = store.back_ends, store.settings.widget.link_hosts
    orders = [x for shop in shops if isinstance(shop, Showroom) for x in await shop.sample_orders()]
    cards = [x for shop in shops if isinstance(shop, ShopWindow) for x in await shop.on_display()]
    colours = palette(store.settings.widget.accent)
    return {
        "chat": preview.id,
        "whole": not after,
        "name": store.settings.name,
        "customers": sorted({order.email for order in orders}),
        "colours": {
            "--accent": colours.accent,
            "--on-accent": colours.on_accent,
            "--accent-text": f"light-dark({colours.text_in_light}, {colours.text_in_dark})",
        },
        "messages": render(
            "widget/update.html",
            shown=customer_view.shown(enumerate(preview.chat.log[after:], after + 1)),
            whole=not after,
            regions={},
            standing=customer_view.standing(view),
            hosts=hosts,
            field_limit=FIELD_LIMIT,
            submit_value=SUBMIT,
        ),
        "inspector": render("builder/preview/inspector.html", preview=preview, view=view),
        "samples": render("builder/preview/samples.html", orders=orders, cards=cards, hosts=hosts),
    }


PATH = "/admin/agents/{store}/{agent}/preview"
routes = [Route(PATH, pane), Route(PATH, move, methods=["POST"], max_body_size=MOVE_LIMIT)]
