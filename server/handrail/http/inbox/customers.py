"""The Customers pages: who has been verified, their chats, and what is remembered of them."""

from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.memory import customers, rules
from handrail.desk.refusals import Refused
from handrail.http.access.guards import FORM_LIMIT, refusal, staff_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page
from handrail.storage import memory

HOME = "/inbox/customers"
MOST_LISTED = 50
LONGEST_ADDRESS = 254
DONE = {"saved": "The detail was saved.", "deleted": "The detail was deleted."}


@staff_only
async def find(request: Request, login: SignedIn) -> Response:
    """The search is posted, to keep addresses out of URLs."""
    desk = desk_of(request)
    typed = str((await request.form()).get("email", "")).strip()[:LONGEST_ADDRESS]
    theirs = [store for store in desk.stores if login.staff.may_see(store)]
    found = await desk.db.read(lambda s: memory.customers(s, theirs, typed.lower(), MOST_LISTED))
    values: dict[str, Any] = {
        "found": found,
        "typed": typed,
        "stores": desk.stores,
        "most": MOST_LISTED,
    }
    return page(request, "inbox/customers/find.html", 200, login=login, **values)


@staff_only
async def show(request: Request, login: SignedIn) -> Response:
    desk, staff, wanted = desk_of(request), login.staff, request.path_params["customer"]
    customer = await desk.db.read(lambda s: customers.look_up(s, desk.stores, staff, wanted))
    if customer is None:
        why = "Their data may have been erased, or they may belong to another store."
        return refusal(request, login, 404, "There is no such customer", why)
    editing, problem, typed = request.query_params.get("edit"), "", None
    if request.method == "POST":
        form = await request.form()
        editing = str(form.get("slot", ""))
        typed = {k.removeprefix("field."): str(v) for k, v in form.items() if k[:6] == "field."}
        deleting = "delete" in form
        change = customers.forget if deleting else partial(customers.edit, typed=typed)
        try:
            await desk.db.write(partial(change, customer=customer, slot=editing, by=staff))
        except Refused as refused:
            problem = str(refused)
        else:
            done = "deleted" if deleting else "saved"
            return RedirectResponse(f"{HOME}/{customer.id}?done={done}", 303)
    return page(
        request,
        "inbox/customers/customer.html",
        422 if problem else 200,
        login=login,
        customer=customer,
        rules=rules,
        editing=editing,
        typed=typed,
        problem=problem,
        done=DONE.get(request.query_params.get("done", "")),
    )


routes = [
    Route(HOME, find, methods=["GET", "POST"], max_body_size=FORM_LIMIT),
    Route(HOME + "/{customer}", show, methods=["GET", "POST"], max_body_size=FORM_LIMIT),
]
