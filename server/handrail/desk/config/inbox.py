"""How the inbox keeps itself in order."""

from pydantic import BaseModel


class InboxSettings(BaseModel):
    pass
