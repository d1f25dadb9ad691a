"""The pages for accounts, access and privacy."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
