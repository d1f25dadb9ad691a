"""The builder: where admins edit, publish and roll back a store's agents."""

from starlette.routing import BaseRoute

from handrail.http.builder import agent_list, editor, preview, releases, replay

routes: list[BaseRoute] = [
    *agent_list.routes,
    *editor.routes,
    *releases.routes,
    *preview.routes,
    *replay.routes,
]
