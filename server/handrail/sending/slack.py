"""Alerts staff in a Slack channel, through an incoming webhook."""

import json
from html import escape

from pydantic import BaseModel

from handrail.sending.endpoint import Endpoint
from handrail.sending.environment import read_secret
from handrail.service.alerts import CALLS_FOR_STAFF, Alert, Notifier
from handrail.service.hooks import Provider, Setup, hookimpl

SECTION_LIMIT = 3000


class Settings(BaseModel):
    url_env: str = "SLACK_WEBHOOK_URL"
    allow_internal: bool = False


class Slack:
    types = CALLS_FOR_STAFF

    def __init__(self, setup: Setup[Settings]) -> None:
        url = read_secret(setup.settings.url_env, "url_env", "the URL of Slack's incoming webhook")
        self._endpoint = Endpoint(url, allow_internal=setup.settings.allow_internal)

    async def send(self, alert: Alert) -> None:
        title = escape(alert.title, quote=False)
        # As plain text, a customer's words make no mention, link or formatting.
        words = escape(alert.text, quote=False)[:SECTION_LIMIT]
        parts = [
            {"type": "mrkdwn", "text": f"*<{alert.url}|{title}>*", "verbatim": True},
            {"type": "plain_text", "text": words, "emoji": False},
        ]
        blocks = [{"type": "section", "text": part} for part in parts if part["text"]]
        message = {"text": title, "blocks": blocks, "unfurl_links": False}
        await self._endpoint.post(json.dumps(message).encode())


@hookimpl
def handrail_notifier() -> Provider[Notifier]:
    return Provider(Slack, settings=Settings)
