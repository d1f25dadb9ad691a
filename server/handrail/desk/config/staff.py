"""What staff may pay."""

from pydantic import BaseModel


class StaffSettings(BaseModel):
    pass
