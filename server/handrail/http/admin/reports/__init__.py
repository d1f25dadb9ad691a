"""The reports, as a page and as spreadsheets."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from urllib.parse import urlencode

from sqlmodel import Session, col, select
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.refusals import Refused
from handrail.desk.reports.scope import Scope
from handrail.desk.stores import Store
from handrail.http.access.guards import admin_only, refusal
from handrail.http.admin.reports import agreement, measures, outcomes
from handrail.http.admin.reports.section import Build, Section
from handrail.http.admin.spreadsheets import MARK, csv_lines, saved_as
from handrail.http.lookups import desk_of, store_and_agents
from handrail.http.templates import page
from handrail.storage.versions import Version

SECTIONS: dict[str, Build] = {
    "chats": outcomes.over_time,
    "versions": outcomes.by_version,
    "procedures": outcomes.procedures,
    "agreement": agreement.by_tool,
    "losses": outcomes.losses,
    "reasons": outcomes.reasons,
    "response-time": measures.response_time,
    "ratings": measures.ratings,
    "money": measures.money,
    "reader-cost": measures.reader_cost,
}
FILTERS = ("store", "agent", "version", "environment", "since", "until")
DAYS = 30
PERIODS = {"Today": 1, "7 days": 7, "30 days": 30, "90 days": 90, "A year": 365}


@admin_only
async def reports(request: Request, login: SignedIn) -> Response:
    desk, (store, agents) = desk_of(request), await store_and_agents(request)
    typed = _typed(request, store)

    def build(session: Session) -> dict[str, Section]:
        return {name: each(session, scope, store) for name, each in SECTIONS.items()}

    def last(days: int) -> dict[str, str]:
        return {"since": str(store.today() - timedelta(days - 1)), "until": str(store.today())}

    try:
        scope = _scope(store, typed)
        typed |= {"since": str(scope.since), "until": str(scope.until)}
        sections, problem = await desk.db.read(build), ""
    except Refused as refused:
        sections, problem = {}, str(refused)
    versions = select(Version.number, Version.note).where(Version.store == store.id)
    versions = versions.order_by(col(Version.number).desc())
    return page(
        request,
        "admin/reports/page.html",
        400 if problem else 200,
        login=login,
        problem=problem,
        typed=typed,
        query=urlencode(typed),
        periods={label: urlencode(typed | last(days)) for label, days in PERIODS.items()},
        stores=desk.stores,
        store=store,
        agents=agents,
        versions=await desk.db.read(lambda session: session.exec(versions).all()),
        sections=sections,
    )


@admin_only
async def download(request: Request, login: SignedIn) -> Response:
    name, (store, _) = request.path_params["section"], await store_and_agents(request)
    if name not in SECTIONS:
        return refusal(request, login, 404, "Nothing was downloaded", "There is no such report.")
    try:
        scope = _scope(store, _typed(request, store))
    except Refused as refused:
        return refusal(request, login, 400, "Nothing was downloaded", str(refused))
    section = await desk_of(request).db.read(lambda s: SECTIONS[name](s, scope, store))
    text = MARK + csv_lines([section.columns, *section.rows])
    headers = saved_as(f"{name}-{scope.since}-to-{scope.until}")
    return Response(text, media_type="text/csv", headers=headers)


def _typed(request: Request, store: Store) -> dict[str, str]:
    typed = {name: request.query_params.get(name, "").strip() for name in FILTERS}
    return typed | {"store": store.id}


def _scope(store: Store, typed: Mapping[str, str]) -> Scope:
    try:
        until = date.fromisoformat(typed["until"]) if typed["until"] else store.today()
        since = date.fromisoformat(typed["since"] or str(until - timedelta(DAYS - 1)))
    except (ValueError, OverflowError):
        raise Refused("Write each date as year, month and day: 2026-03-31.") from None
    if not re.fullmatch("([1-9][0-9]{0,8})?", typed["version"]):
        raise Refused("Give a version by its number.")
    return Scope(
        store.id,
        store.settings.time_zone,
        since,
        until,
        typed["agent"] or None,
        int(typed["version"] or 0) or None,
        "development" if typed["environment"] == "development" else "production",
    )


routes = [Route("/admin/reports", reports), Route("/admin/reports/{section}.csv", download)]
