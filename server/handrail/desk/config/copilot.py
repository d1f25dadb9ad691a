"""What the store tells its staff's copilot."""

from pydantic import BaseModel, Field


class CopilotSettings(BaseModel):
    instructions: str = Field("", max_length=8000, examples=["Be brief. Sign as the care team."])
