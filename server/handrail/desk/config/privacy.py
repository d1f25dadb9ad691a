"""How long conversations are kept."""

from pydantic import BaseModel, Field

MOST_DAYS = 36_500


class PrivacySettings(BaseModel):
    keep_days: int | None = Field(None, ge=1, le=MOST_DAYS, strict=True, examples=[365])
