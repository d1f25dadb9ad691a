"""Where alerts go."""

from typing import Any, TypeAlias

from pydantic import BaseModel, Field

from handrail.sending.addresses import EmailAddress
from handrail.service.alerts import AlertType

AlertSettings: TypeAlias = dict[str, dict[str, Any]]
"""A table for each destination."""


class DestinationSettings(BaseModel):
    """The keys that every `[alerts.NAME]` takes. The rest are its notifier's."""

    notifier: str = ""
    types: list[AlertType] | None = Field(
        None, min_length=1, examples=[["conversation.handed_off"]]
    )


class EmailAlertSettings(BaseModel):
    to: list[EmailAddress] = Field(min_length=1, max_length=50, examples=[["team@example.com"]])
