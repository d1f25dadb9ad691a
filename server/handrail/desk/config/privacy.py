"""How long conversations are kept."""

from pydantic import BaseModel, Field


class PrivacySettings(BaseModel):
    keep_days: int | None = Field(None, ge=1, le=36_500, strict=True, examples=[365])
