"""Which workflows other applications may run, and with what key."""

from pydantic import BaseModel, Field


class ApiSettings(BaseModel):
    key_env: str = Field("", examples=["HANDRAIL_API_KEY"])
    workflows: list[str] = Field([], examples=[["status"]])
    runs_per_minute: int = Field(60, ge=1)
