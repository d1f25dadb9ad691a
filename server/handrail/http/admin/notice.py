"""The page where an admin pins a notice to the top of a store's widget."""

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.config.widget import NOTICE_LIMIT
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.http.access.guards import FORM_LIMIT, admin_only
from handrail.http.lookups import desk_of
from handrail.http.templates import page

SAVED = "Saved. Chats that are open will show the change within a minute."


@admin_only
async def notices(request: Request, login: SignedIn) -> Response:
    desk, problem = desk_of(request), ""
    texts = {store.id: await desk.visitors.notice(store) for store in desk.stores.values()}
    if request.method == "POST":
        form = await request.form()
        store_id, typed = str(form.get("store")), str(form.get("text", ""))
        text = {"remove": "", "restore": None}.get(str(form.get("instead")), typed)
        try:
            await desk.visitors.pin(store_id, text)
        except Refused as refusal:
            problem, texts[store_id] = str(refusal), typed
        else:
            return RedirectResponse("/admin/notice?saved", 303)
    return page(
        request,
        "admin/notice.html",
        400 if problem else 200,
        login=login,
        stores=desk.stores.values(),
        texts=texts,
        limit=NOTICE_LIMIT,
        problem=problem,
        done=SAVED if "saved" in request.query_params else "",
    )


routes = [Route("/admin/notice", notices, methods=["GET", "POST"], max_body_size=FORM_LIMIT)]
