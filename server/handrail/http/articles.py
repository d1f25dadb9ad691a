"""An article's own page, for anyone, and the search that the reply box offers to staff."""

import asyncio

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.logins import SignedIn
from handrail.http.access.guards import staff_only
from handrail.http.lookups import conversation_for, desk_of, desk_url
from handrail.http.templates import PRIVATE, page
from handrail.service.links import ARTICLE_PAGES, in_full

OFFERED = 5


async def show(request: Request) -> Response:
    """It is there while any of the store's agents may quote it."""
    desk, name = desk_of(request), request.path_params["name"]
    if store := desk.stores.get(request.path_params["store"]):
        agents = [each for each in desk.versions.addressed.values() if each.id == store.id]
        bases = {base for agent in agents for base in agent.knowledge.bases}
        for article in await asyncio.to_thread(lambda: store.library.articles):
            if article.name == name and article.base in bases:
                return page(request, "article.html", store=store, article=article)
    raise HTTPException(404)


@staff_only
async def offer(request: Request, login: SignedIn) -> Response:
    """Staff can judge a passage for themselves, so the minimum score hides none."""
    desk, row = desk_of(request), await conversation_for(request, login.staff)
    if row is None or (store := desk.stores.get(row.store)) is None:
        return JSONResponse([], 404)
    question = request.query_params.get("question", "")[:MESSAGE_LIMIT]
    searched = await store.knowledge.search(question, OFFERED)
    here = desk_url(request)
    found = [each.model_dump() | {"link": in_full(each.link, here)} for each in searched.best]
    return JSONResponse(found, headers=PRIVATE)


routes = [
    Route(ARTICLE_PAGES + "{store}/{name}", show),
    Route("/inbox/conversations/{conversation}/articles", offer),
]
