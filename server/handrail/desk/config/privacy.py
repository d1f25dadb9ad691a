"""How long conversations are kept."""

from pydantic import BaseModel


class PrivacySettings(BaseModel):
    pass
