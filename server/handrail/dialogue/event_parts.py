"""What every event is built from."""

from typing import Literal

from pydantic import BaseModel, ConfigDict


class Part(BaseModel):
    model_config = ConfigDict(frozen=True)


class Versioned(Part):
    version: Literal[1] = 1


class ByStaff(Versioned):
    staff: int
    name: str
