"""How sure a reading must be before the agent acts on it."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

GateName = Literal["intent", "value", "policy", "confirm", "repeat", "yes_no"]
Level = Annotated[float, Field(ge=0, le=1)]


class Gates(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    intent: Level = 0.9
    value: Level = 0.9
    policy: Level = 0.9
    confirm: Level = 0.8
    repeat: Level = 0.7
    yes_no: Level = 0.6

    def level(self, name: GateName) -> float:
        return float(getattr(self, name))
