"""Posts alerts as JSON, signed as Standard Webhooks."""

import base64
import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import get_args

from pydantic import BaseModel
from standardwebhooks import Webhook

from handrail.sending.endpoint import Endpoint
from handrail.sending.environment import read_secret
from handrail.service.alerts import Alert, AlertType, Notifier
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl

SHORTEST_KEY = 24


class Settings(BaseModel):
    url: str = ""
    url_env: str = ""
    secret_env: str = "WEBHOOK_SECRET"
    allow_internal: bool = False


class SignedWebhook:
    types = get_args(AlertType)

    def __init__(self, setup: Setup[Settings]) -> None:
        settings = setup.settings
        if bool(settings.url) == bool(settings.url_env):
            raise SetupError("Give either url or, if the URL is a secret, url_env.")
        url = settings.url or read_secret(settings.url_env, "url_env", "the webhook's URL")
        self._endpoint = Endpoint(url, allow_internal=settings.allow_internal)
        self._signer = Webhook(_key(settings.secret_env))

    async def send(self, alert: Alert) -> None:
        data = {**alert.data, "url": alert.url}
        body = json.dumps({"type": alert.type, "timestamp": alert.at.isoformat(), "data": data})
        # Receivers refuse an old signature, so each attempt has its own.
        now = datetime.now(UTC)
        headers = {
            "webhook-id": alert.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(alert.id, now, body),
        }
        await self._endpoint.post(body.encode(), headers)


def _key(variable: str) -> bytes:
    secret = read_secret(variable, "secret_env", "the signing secret").removeprefix("whsec_")
    with suppress(ValueError):
        key = base64.b64decode(secret + "=" * (-len(secret) % 4), validate=True)
        if len(key) >= SHORTEST_KEY:
            return key
    raise SetupError(
        f"{variable} should hold whsec_ and at least {SHORTEST_KEY} random bytes in base64. "
        'Make one with: echo "whsec_$(openssl rand -base64 32)"'
    )


@hookimpl
def handrail_notifier() -> Provider[Notifier]:
    return Provider(SignedWebhook, settings=Settings)
