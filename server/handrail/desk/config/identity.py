"""How customers prove who they are, and what of the shop's page may be shown."""

from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from handrail.service.tools import Level

DAY = 24 * 60


class IdentitySettings(BaseModel):
    secret_env: str = Field("", examples=["HANDRAIL_IDENTITY_SECRET"])
    levels: dict[str, Level] = {}
    public_context: list[Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_]+$")]] = Field(
        [], examples=[["page", "basket"]]
    )
    code_tries: int = Field(3, ge=1, le=10)
    code_minutes: int = Field(10, ge=1, le=DAY)
    verified_minutes: int = Field(30, ge=1, le=DAY)
    codes_per_address: int = Field(10, ge=1)
    codes_per_chat: int = Field(5, ge=1)
    guesses_per_email: int = Field(10, ge=1)
    guesses_per_order: int = Field(10, ge=1)
    guesses_per_network: int = Field(30, ge=1)
