"""Saved replies: the page that keeps them, and the list that the reply box offers."""

import re
from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import saved_replies
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.variables import fill
from handrail.http.access.guards import FORM_LIMIT, staff_only
from handrail.http.inbox.summary import Summary
from handrail.http.lookups import conversation_for, desk_of
from handrail.http.templates import page

FIELDS = ("id", "name", "store", "text")
DONE = {"saved": "The reply was saved.", "deleted": "The reply was deleted."}


@staff_only
async def show(request: Request, login: SignedIn) -> Response:
    return await _page(request, login)


@staff_only
async def change(request: Request, login: SignedIn) -> Response:
    desk, form = desk_of(request), await request.form()
    typed = {name: str(form.get(name, "")) for name in FIELDS}
    reply = int(typed["id"]) if re.fullmatch("[0-9]{1,9}", typed["id"]) else None
    try:
        if "delete" in form:
            await saved_replies.delete_reply(desk.db, login.staff, reply or 0)
        elif typed["store"] not in ("", *desk.stores):
            raise Refused("There is no such store.")
        else:
            wording = typed["name"], typed["text"], typed["store"]
            await saved_replies.save_reply(desk.db, login.staff, *wording, replacing=reply)
    except Refused as refusal:
        return await _page(request, login, typed, str(refusal))
    done = "deleted" if "delete" in form else "saved"
    return RedirectResponse(f"/inbox/replies?done={done}", 303)


@staff_only
async def offer(request: Request, login: SignedIn) -> Response:
    """The replies for a conversation, filled in with what is known of it."""
    desk, row = desk_of(request), await conversation_for(request, login.staff)
    if row is None:
        return JSONResponse([], 404)
    summary, store = Summary(), desk.stores.get(row.store)
    summary.take(await desk.conversations.entries(row.id))
    values = {
        slot: value.label
        for slot, value in summary.values.items()
        if value.source not in ("doubted", "rejected") and not row.erased
    }
    values |= {
        "email": row.email or "",
        "my_name": login.staff.name.split()[0],
        "store": store.settings.name if store else "",
    }
    replies = await saved_replies.list_replies(desk.db, [row.store])
    # A store's own reply comes later, and so replaces a shared one of the same name.
    filled = {reply.name: fill(reply.text, values) for reply in replies}
    return JSONResponse(list(filled.items()), headers={"Cache-Control": "no-store"})


async def _page(
    request: Request, login: SignedIn, typed: Mapping[str, str] | None = None, problem: str = ""
) -> Response:
    desk, staff = desk_of(request), login.staff
    replies = await saved_replies.list_replies(desk.db, staff.stores)
    stores = {"": "Every store"} | {id_: store.settings.name for id_, store in desk.stores.items()}
    editing = [each for each in replies if str(each.id) == request.query_params.get("edit")]
    return page(
        request,
        "inbox/replies.html",
        422 if problem else 200,
        login=login,
        replies=replies,
        stores=stores,
        theirs=[store for store in stores if saved_replies.may_change(staff, store)],
        form=typed or (editing[0].model_dump() if editing else dict.fromkeys(FIELDS, "")),
        problem=problem,
        done=DONE.get(request.query_params.get("done", "")),
    )


routes = [
    Route("/inbox/replies", show),
    Route("/inbox/replies", change, methods=["POST"], max_body_size=FORM_LIMIT),
    Route("/inbox/conversations/{conversation}/replies", offer),
]
