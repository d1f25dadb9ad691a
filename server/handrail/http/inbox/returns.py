"""The Returns page. Each of its buttons runs a tool in the chat where the return was opened."""

from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.returns import MOST_LISTED
from handrail.desk.staff_calls import Outcome
from handrail.dialogue.by_staff.filling import Form
from handrail.dialogue.view import Proposal
from handrail.http.access.guards import FORM_LIMIT, refusal, staff_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page

HOME = "/inbox/returns"
LONGEST_SEARCH = 254
TOOLS = ("receive-return", "refuse-return", "cancel-return", "mark-return-paid")
WHY = "refusal.why"


@staff_only
async def find(request: Request, login: SignedIn) -> Response:
    """The search is posted, to keep addresses out of URLs."""
    desk = desk_of(request)
    typed = str((await request.form()).get("find", "")).strip()[:LONGEST_SEARCH]
    values: dict[str, Any] = {
        "found": await desk.returns.find(login.staff, typed),
        "typed": typed,
        "stores": desk.stores,
        "most": MOST_LISTED,
    }
    return page(request, "inbox/returns/find.html", 200, login=login, **values)


@staff_only
async def act(request: Request, login: SignedIn) -> Response:
    """Read the change back, or with `read_back`, confirm it."""
    desk, staff, sent = desk_of(request), login.staff, await request.form()
    tool, row = (
        request.path_params["tool"],
        await desk.returns.get(staff, request.path_params["id"]),
    )
    if row is None or tool not in TOOLS:
        why = "It may have been erased, or it may belong to another store."
        return refusal(request, login, 404, "There is no such return", why)
    calls, chat, return_ = desk.staff_calls, row.conversation, row.value
    step: Form | Proposal | Outcome | None = None
    problem = ""
    try:
        if not return_.is_open:
            raise Refused(f"This return is already {return_.state}.")
        if (read_back := request.path_params.get("read_back")) is not None:
            step = await calls.confirm(chat, staff, read_back, unclaimed=True)
        elif tool != "refuse-return" or WHY in sent:
            typed = {"order_id": return_.order, "email": return_.email}
            typed |= {"reference": return_.reference, WHY: str(sent.get(WHY, ""))}
            seen = (await desk.conversations.view(chat)).seq
            step = await calls.submit(chat, staff, tool, typed, seen, unclaimed=True)
    except Refused as refused:
        problem = str(refused)
    if isinstance(step, Form):
        problem = " ".join(f"{box.label}: {box.error}" for box in step.boxes if box.error)
    values: dict[str, Any] = {
        "row": await desk.returns.get(staff, row.id) or row,
        "store": desk.stores[row.store],
        "tool": tool,
        "proposal": step if isinstance(step, Proposal) else None,
        "outcome": step if isinstance(step, Outcome) else None,
        "why": sent.get(WHY, ""),
        "problem": problem,
    }
    return page(request, "inbox/returns/act.html", 409 if problem else 200, login=login, **values)


routes = [
    Route(HOME, find, methods=["GET", "POST"], max_body_size=FORM_LIMIT),
    Route(HOME + "/{id}/{tool}", act, methods=["POST"], max_body_size=FORM_LIMIT),
    Route(HOME + "/{id}/{tool}/{read_back:int}", act, methods=["POST"], max_body_size=FORM_LIMIT),
]
