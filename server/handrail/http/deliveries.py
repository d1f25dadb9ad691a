"""What the outbox has sent, and what has failed."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
