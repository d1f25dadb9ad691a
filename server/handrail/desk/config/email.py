"""How email is sent."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from handrail.sending.addresses import EmailAddress


class EmailSettings(BaseModel):
    host: str = Field("", pattern=r"^[\w.:-]*$", examples=["smtp.example.com"])
    port: int | None = Field(None, ge=1, le=65535, examples=[587])
    security: Literal["starttls", "tls", "none"] | None = None
    username: str = ""
    password_env: str = ""
    ca_file: Path | None = None
    sender: EmailAddress | None = Field(None, examples=["help@example.com"])
    reply_to: EmailAddress | None = Field(None, examples=["help@example.com"])
    wait_minutes: float = Field(2, ge=0, le=24 * 60, examples=[2])
    daily_limit: int = Field(10, ge=1, examples=[10])
