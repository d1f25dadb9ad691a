"""Which help articles the agent quotes, and how well a passage has to match."""

from pydantic import BaseModel, Field


class KnowledgeSettings(BaseModel):
    folder: bool = Field(
        True, title="The store's folder", description="Use the articles in its articles folder."
    )
    uploads: bool = Field(
        True, title="Uploads", description="Use the articles that admins have uploaded."
    )
    top_k: int = Field(
        2,
        ge=1,
        le=10,
        title="Passages to try",
        description="How many passages the agent may quote for one question before it hands off.",
    )
    minimum_score: float = Field(
        0.6,
        ge=0,
        le=1,
        title="Minimum score",
        description="A passage less likely than this to answer the question is never quoted.",
    )
