"""Signs requests as Standard Webhooks, and holds replies to their shape."""

import base64
import json
import secrets
from datetime import UTC, datetime
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel, ValidationError
from standardwebhooks import Webhook

from handrail import BackEndError, SetupError
from handrail_http.replies import Refusal
from handrail_remote import Remote

Shape = TypeVar("Shape", bound=BaseModel)
SHORTEST_KEY = 24
FAULTS_SHOWN = 5


class Client:
    def __init__(self, url: str, secret: str, variable: str) -> None:
        self.variable = variable
        self._remote = Remote("The shop", url, _complaint)
        encoded = secret.removeprefix("whsec_")
        try:
            self._key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        except ValueError:
            self._key = b""
        if len(self._key) < SHORTEST_KEY:
            raise SetupError(
                f"{variable} should hold whsec_ and {SHORTEST_KEY} or more random bytes in base64, "
                'such as the output of: echo "whsec_$(openssl rand -base64 32)"'
            )

    async def ask(self, endpoint: str, shape: type[Shape], **data: Any) -> Shape:
        return await self._call(endpoint, shape, data, changes=False)

    async def change(self, endpoint: str, shape: type[Shape], **data: Any) -> Shape:
        return await self._call(endpoint, shape, data, changes=True)

    async def refuses_strangers(self) -> bool:
        response = await self._post("check", {}, secrets.token_bytes(32), changes=False)
        return response.is_client_error

    async def _call(
        self, endpoint: str, shape: type[Shape], data: dict[str, Any], *, changes: bool
    ) -> Shape:
        response = await self._post(endpoint, data, self._key, changes=changes)
        if not response.is_success:
            # Many frameworks redirect after they have done the work.
            raise self._remote.failure(response, unsure=changes and not response.is_client_error)
        try:
            return shape.model_validate_json(response.content)
        except ValidationError as error:
            said = f"The shop's reply to {endpoint} will not do. {_faults(error)}"
            raise BackEndError(said, unsure=changes) from None

    async def _post(
        self, endpoint: str, data: dict[str, Any], key: bytes, *, changes: bool
    ) -> httpx2.Response:
        # The signature does not cover the path, so the body names the endpoint too.
        body = json.dumps({"type": endpoint, "data": data})
        message, now = f"msg_{secrets.token_hex(16)}", datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "webhook-id": message,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(key).sign(message, now, body),
        }
        return await self._remote.send(
            "POST", f"/{endpoint}", changes=changes, content=body, headers=headers
        )


def _complaint(response: httpx2.Response) -> str:
    try:
        return Refusal.model_validate_json(response.content).message
    except ValidationError:
        return ""


def _faults(error: ValidationError) -> str:
    """Without the values, which may be another customer's."""
    return " ".join(
        f"{'.'.join(map(str, fault['loc'])) or 'The body'}: "
        f"{fault['msg'].removeprefix('Value error, ')}."
        for fault in error.errors()[:FAULTS_SHOWN]
    )
