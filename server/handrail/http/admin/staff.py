"""The team: inviting people, and changing what each may do."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk import invitations, roles
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.staff import checked_email, list_staff
from handrail.http.access import joining
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.lookups import desk_of
from handrail.http.prefix import prefix
from handrail.http.templates import page
from handrail.storage.tables import Role, Staff

DONE = {
    "withdrawn": "The invitation is withdrawn, and its link no longer works.",
    "access": "The role and stores are saved.",
    "disable": "The account is disabled, and signed out everywhere.",
    "enable": "The account can sign in again.",
}


@dataclass(frozen=True)
class Access:
    """What a form asks for."""

    role: Role = "staff"
    stores: list[str] | None = None

    @classmethod
    def of(cls, form: FormData, offered: Collection[str]) -> Self:
        """Whatever the form does not clearly grant is withheld."""
        ticked = [store for store in offered if store in form.getlist("store")]
        role: Role = "admin" if form.get("role") == "admin" else "staff"
        return cls(role, None if form.get("reach") == "all" else ticked)


@admin_only
async def team(request: Request, login: SignedIn) -> Response:
    if request.method != "POST":
        return await _team(request, login, done=DONE.get(request.query_params.get("done", "")))
    desk, form = desk_of(request), await request.form()
    email, access = str(form.get("email", "")), Access.of(form, desk.stores)
    try:
        token = await invitations.invite(desk.db, email, access.role, access.stores, login.staff)
    except Refused as refusal:
        return await _team(request, login, 400, problem=str(refusal), email=email, access=access)
    # The guard has checked the origin. It is where this admin reaches the desk, scheme and all.
    link = f"{request.headers['origin']}{prefix.get()}{joining.PATH}#{token}"
    return await _team(request, login, link=link, invited=checked_email(email))


@admin_only
async def withdraw(request: Request, login: SignedIn) -> Response:
    email = str((await request.form()).get("email", ""))
    try:
        await invitations.withdraw(desk_of(request).db, email, login.staff)
    except Refused as refusal:
        return await _team(request, login, 409, problem=str(refusal))
    return RedirectResponse("/admin/staff?done=withdrawn", 303)


@admin_only
async def member(request: Request, login: SignedIn) -> Response:
    desk, problem = desk_of(request), ""
    accounts = {each.id: each for each in await list_staff(desk.db)}
    if (account := accounts.get(request.path_params["staff"])) is None:
        raise HTTPException(404)
    # Another server on the same database may host some of their stores.
    offered = list(dict.fromkeys([*desk.stores, *(account.stores or ())]))
    if request.method == "POST":
        try:
            done = await _change(request, account, offered, login.staff)
            return RedirectResponse(f"/admin/staff?done={done}", 303)
        except Refused as refusal:
            problem = str(refusal)
    values: dict[str, Any] = {"account": account, "stores": desk.stores, "offered": offered}
    status = 400 if problem else 200
    return page(request, "admin/member.html", status, login=login, problem=problem, **values)


async def _change(request: Request, account: Staff, offered: list[str], by: Staff) -> str:
    db, form = desk_of(request).db, await request.form()
    if (change := str(form.get("change"))) in ("disable", "enable"):
        await roles.set_disabled(db, account.email, change == "disable", by)
        return change
    access = Access.of(form, offered)
    await roles.set_access(db, account.email, access.role, access.stores, by)
    return "access"


async def _team(request: Request, login: SignedIn, status: int = 200, **values: Any) -> Response:
    desk = desk_of(request)
    return page(
        request,
        "admin/staff.html",
        status,
        login=login,
        stores=desk.stores,
        accounts=await list_staff(desk.db),
        invitations=await invitations.open_invitations(desk.db),
        days=invitations.INVITATION_LASTS.days,
        **{"email": "", "access": Access(), "link": "", **values},
    )


routes = [
    Route("/admin/staff", team, methods=["GET", "POST"], max_body_size=FORM_LIMIT),
    Route("/admin/staff/withdraw", withdraw, methods=["POST"], max_body_size=FORM_LIMIT),
    Route("/admin/staff/{staff:int}", member, methods=["GET", "POST"], max_body_size=FORM_LIMIT),
]
