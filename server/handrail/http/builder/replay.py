"""What a draft would do differently, shown before it is published."""

import asyncio

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from handrail.desk.logins import SignedIn
from handrail.desk.versions.hosting import Unbuildable
from handrail.dialogue.desk_events.versions import Environment
from handrail.dialogue.questions import ReaderError
from handrail.http.access.guards import admin_only
from handrail.http.builder.preview import agent_in_path, faults_in
from handrail.http.lookups import desk_of
from handrail.http.templates import PRIVATE, render
from handrail.service.problems import DefinitionError

SECONDS_BETWEEN_UPDATES = 0.7


@admin_only
async def replay(request: Request, login: SignedIn) -> Response:
    agent, asked = await agent_in_path(request), request.query_params
    environment: Environment = (
        "development" if asked.get("environment") == "development" else "production"
    )
    job = desk_of(request).replays.job(agent, environment, fresh="waiting" not in asked)
    await asyncio.wait([job.task], timeout=SECONDS_BETWEEN_UPDATES)
    done, faults = job.task.done() and not job.task.cancelled(), []
    try:
        if done:
            job.task.result()
    except (DefinitionError, ReaderError, Unbuildable) as error:
        faults = faults_in(error)
    html = render(
        "builder/replay.html",
        replay=job.replay,
        done=done,
        faults=faults,
        again=f"{request.url.path}?waiting&environment={environment}",
        first="waiting" not in asked,
    )
    return HTMLResponse(html, headers=PRIVATE)


routes = [Route("/admin/agents/{store}/{agent}/replay", replay)]
