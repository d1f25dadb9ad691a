"""The audit trail, as a page and as a spreadsheet."""

import re
from collections.abc import AsyncIterator, Mapping
from datetime import UTC, date
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from handrail.desk.audit import PAGE, Filters
from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.staff import list_staff
from handrail.dialogue.by_staff.wording import title_of
from handrail.http.access.guards import admin_only, refusal
from handrail.http.admin.spreadsheets import MARK, csv_lines, saved_as
from handrail.http.lookups import desk_of
from handrail.http.templates import page
from handrail.storage.audit import AuditEntry

WORDS_LIMIT = 200
TOPICS = {"money": "Money", "change": "Other changes", "access": "Access", "privacy": "Privacy"}
FILTERS = ("words", "topic", "store", "since", "until")
COLUMNS = (
    *("at", "topic", "action", "outcome", "who", "email", "approver", "amount", "currency"),
    *("order_id", "store", "conversation", "detail"),
)


@admin_only
async def trail(request: Request, login: SignedIn) -> Response:
    desk, asked = desk_of(request), request.query_params
    typed = {name: asked.get(name, "").strip() for name in FILTERS}
    cursor = asked.get("before", "")
    before = int(cursor) if re.fullmatch("[0-9]{1,9}", cursor) else None
    try:
        entries, problem = await desk.audit.page(_filters(typed), before, PAGE + 1), ""
    except Refused as refused:
        entries, problem = [], str(refused)
    return page(
        request,
        "admin/audit.html",
        400 if problem else 200,
        login=login,
        problem=problem,
        typed=typed,
        query=urlencode({name: value for name, value in typed.items() if value}),
        entries=entries[:PAGE],
        older=len(entries) > PAGE,
        paged=before is not None,
        emails=await _emails(request),
        stores=desk.stores,
        topics=TOPICS,
        words_limit=WORDS_LIMIT,
        title_of=title_of,
        utc=UTC,
    )


@admin_only
async def download(request: Request, login: SignedIn) -> Response:
    try:
        filters = _filters({name: request.query_params.get(name, "").strip() for name in FILTERS})
    except Refused as refused:
        return refusal(request, login, 400, "Nothing was downloaded", str(refused))
    emails = await _emails(request)

    async def text() -> AsyncIterator[str]:
        yield MARK + csv_lines([COLUMNS])
        async for entries in desk_of(request).audit.pages(filters):
            yield csv_lines(_cells(entry, emails) for entry in entries)

    return StreamingResponse(text(), media_type="text/csv", headers=saved_as("audit-trail"))


def _filters(typed: Mapping[str, str]) -> Filters:
    if len(typed["words"]) > WORDS_LIMIT:
        raise Refused(f"A search can have at most {WORDS_LIMIT} characters.")
    try:
        since, until = (date.fromisoformat(typed[n]) if typed[n] else None for n in FILTERS[-2:])
    except ValueError:
        raise Refused("Write each date as year, month and day: 2026-03-31.") from None
    if since and until and since > until:
        raise Refused("The first day is after the last. Swap the two dates.")
    return Filters(typed["topic"], typed["store"], typed["words"], since, until)


async def _emails(request: Request) -> dict[int | None, str]:
    """People choose their own names, and two may choose the same."""
    return {each.id: each.email for each in await list_staff(desk_of(request).db)}


def _cells(entry: AuditEntry, emails: Mapping[int | None, str]) -> list[str]:
    at = entry.at.astimezone(UTC).isoformat(timespec="seconds")
    values = {**entry.model_dump(), "at": at, "email": emails.get(entry.staff, "")}
    return [values[column] for column in COLUMNS]


routes = [Route("/admin/audit", trail), Route("/admin/audit.csv", download)]
