"""How email is sent."""

from pydantic import BaseModel


class EmailSettings(BaseModel):
    pass
