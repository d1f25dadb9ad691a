"""When staff are on duty."""

from pydantic import BaseModel


class HoursSettings(BaseModel):
    pass
