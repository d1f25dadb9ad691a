"""The page where an admin sets how much each store's agent does by itself."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.trust.switch import MODES
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page
from handrail.service.money import Money

SAVED = "Saved. It holds from now on, in open chats too."


@admin_only
async def modes(request: Request, login: SignedIn) -> Response:
    desk, problem = desk_of(request), ""
    if request.method == "POST":
        form = await request.form()
        try:
            await desk.switch.set(str(form.get("store")), str(form.get("mode")), login.staff)
        except Refused as refusal:
            problem = str(refusal)
        else:
            return RedirectResponse("/admin/mode?saved", 303)
    return page(
        request,
        "admin/mode.html",
        400 if problem else 200,
        login=login,
        stores=desk.stores.values(),
        chosen=await desk.switch.modes(),
        modes=MODES,
        money=Money,
        problem=problem,
        done=SAVED if "saved" in request.query_params else "",
    )


routes = [Route("/admin/mode", modes, methods=["GET", "POST"], max_body_size=FORM_LIMIT)]
