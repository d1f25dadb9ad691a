"""The pages that only admins may open."""

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route

from handrail.http.admin import (
    audit,
    deliveries,
    knowledge,
    mode,
    notice,
    privacy,
    reports,
    review,
    staff,
)

routes: list[BaseRoute] = [
    Route("/admin", lambda request: RedirectResponse("/admin/staff", 303)),
    *staff.routes,
    *review.routes,
    *reports.routes,
    *audit.routes,
    *privacy.routes,
    *deliveries.routes,
    *mode.routes,
    *notice.routes,
    *knowledge.routes,
]
