"""The inbox as it is first loaded."""

from starlette.requests import Request
from starlette.responses import Response

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.desk.logins import SignedIn
from handrail.http.access.guards import staff_only
from handrail.http.inbox.panes import ConversationPane, QueuePane
from handrail.http.inbox.place import Place
from handrail.http.lookups import conversation_for, desk_of
from handrail.http.templates import page
from handrail.storage.tables import now


@staff_only
async def inbox(request: Request, login: SignedIn) -> Response:
    desk, row = desk_of(request), await conversation_for(request, login.staff)
    missing = row is None and "conversation" in request.path_params
    place = Place.of(row.id if row else None, request.query_params)
    regions, pane, lines = await QueuePane(desk, login.staff, place).regions(), None, []
    if row:
        pane = ConversationPane(desk, login.staff, place, row)
        lines = pane.take(await desk.conversations.entries(row.id))
        regions |= await pane.regions() | await pane.surroundings() | pane.company()
    return page(
        request,
        "inbox/inbox.html",
        404 if missing else 200,
        image_hosts=pane.hosts if pane else (),
        login=login,
        place=place,
        regions=regions,
        conversation=pane,
        lines=lines,
        missing=missing,
        limit=MESSAGE_LIMIT,
        now=now(),
    )
