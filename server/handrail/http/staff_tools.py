"""Staff run a store's tools from a chat, and decide on approvals."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
