"""The page where an admin keeps a store's help articles, and tries a question on them."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urlencode

from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.stores import Store
from handrail.dialogue.questions import ReaderError
from handrail.http.access.guards import FORM_LIMIT, MOST_FILES, admin_only, admin_upload
from handrail.http.lookups import desk_of, store_in_query
from handrail.http.templates import page
from handrail.reading.articles.article import MOST_BYTES, SUFFIXES

DONE = {"saved": "Saved. The agent can quote it now.", "deleted": "The article was deleted."}
TRIED = 5


@admin_only
async def show(request: Request, login: SignedIn) -> Response:
    return await _page(request, login)


@admin_upload
async def upload(request: Request, login: SignedIn) -> Response:
    uploads, store = desk_of(request).uploads, store_in_query(request)
    sent = (await request.form()).getlist("files")
    files = [each for each in sent if isinstance(each, UploadFile) and each.filename]
    problems, saved = [] if files else ["Choose a file first."], 0
    for file in files:
        try:
            content = await file.read(MOST_BYTES + 1)
            await uploads.save(store.id, file.filename or "", content, login.staff)
            saved += 1
        except Refused as refusal:
            problems.append(str(refusal))
        finally:
            await file.close()
    await uploads.tick()
    if problems:
        done = f"{saved} of the {len(files)} files saved." if saved else ""
        return await _page(request, login, problems, done)
    return _back(store, "saved")


@admin_only
async def delete(request: Request, login: SignedIn) -> Response:
    uploads, store = desk_of(request).uploads, store_in_query(request)
    await uploads.delete(store.id, str((await request.form()).get("name")), login.staff)
    await uploads.tick()
    return _back(store, "deleted")


def _back(store: Store, done: str) -> Response:
    return RedirectResponse(f"/admin/knowledge?{urlencode({'store': store.id, 'done': done})}", 303)


async def _page(
    request: Request, login: SignedIn, refused: Sequence[str] = (), done: str = ""
) -> Response:
    desk, store = desk_of(request), store_in_query(request)
    question = request.query_params.get("question", "").strip()[:MESSAGE_LIMIT]
    _, left_out = await asyncio.to_thread(lambda: store.library.folder)
    problem, searched = desk.uploads.problem, None
    try:
        searched = await store.knowledge.search(question, TRIED) if question else None
    except ReaderError as error:
        problem = str(error)
    return page(
        request,
        "admin/knowledge.html",
        422 if refused else 200,
        login=login,
        store=store,
        stores=desk.stores.values(),
        uploads=await desk.uploads.listed(store.id),
        question=question,
        searched=searched,
        suffixes=SUFFIXES,
        most_files=MOST_FILES,
        refused=[*refused, *map(str, left_out)],
        problem=problem,
        done=done or ("" if problem else DONE.get(request.query_params.get("done", ""))),
    )


routes = [
    Route("/admin/knowledge", show),
    Route("/admin/knowledge", upload, methods=["POST"], max_body_size=MOST_FILES * MOST_BYTES),
    Route("/admin/knowledge/delete", delete, methods=["POST"], max_body_size=FORM_LIMIT),
]
