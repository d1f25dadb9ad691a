"""The inbox as it is first loaded."""

from datetime import UTC, datetime

from starlette.requests import Request
from starlette.responses import Response

from handrail.desk.conversations import MESSAGE_LIMIT
from handrail.http.inbox.access import desk_of, signed_in
from handrail.http.inbox.panes import GROUPS, ConversationPane, QueuePane
from handrail.http.inbox.sign_in import ask_to_sign_in
from handrail.http.templates import page


async def inbox(request: Request) -> Response:
    login = await signed_in(request)
    if login is None:
        return ask_to_sign_in(request)
    desk, wanted = desk_of(request), request.path_params.get("conversation")
    row = await desk.handoffs.row(wanted) if wanted else None
    missing = bool(wanted) and row is None

    queue = QueuePane(desk, login.staff, row.id if row else None)
    await queue.refresh()
    regions, conversation, lines = queue.regions(), None, []
    if row:
        conversation = ConversationPane(desk, login.staff, row)
        lines = await conversation.take(await desk.conversations.entries(row.id))
        regions |= conversation.regions()
    return page(
        request,
        "inbox/inbox.html",
        404 if missing else 200,
        login=login,
        regions=regions,
        groups=GROUPS,
        conversation=conversation,
        lines=lines,
        missing=missing,
        limit=MESSAGE_LIMIT,
        now=datetime.now(UTC),
    )
