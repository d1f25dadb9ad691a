"""How long the agent keeps trying, and where a chat goes when it stops."""

from typing import Literal

from pydantic import BaseModel, Field

from handrail.service.conduct import HandedTo

HandedToOrOff = Literal["inbox", "slack", "nowhere", "off"]


class HandoffSettings(BaseModel):
    request: HandedTo = Field("inbox", description="The customer asks for a person.")
    frustration: HandedToOrOff = Field("inbox", description="The customer is angry or abusive.")
    payment_issue: HandedToOrOff = Field(
        "inbox", description="They report a wrong or failed charge."
    )
    legal: HandedToOrOff = Field("inbox", description="They threaten legal action.")
    safety: HandedToOrOff = Field("inbox", description="They report harm or danger to anyone.")
    low_confidence: HandedTo = Field("inbox", description="The agent stays unsure what they mean.")
    missing_value: HandedTo = Field("inbox", description="A detail is still missing or wrong.")
    tool_failed: HandedTo = Field("inbox", description="A tool or the reader failed.")
    out_of_scope: HandedTo = Field("inbox", description="The agent cannot do what they ask.")
    unverified: HandedTo = Field("inbox", description="They could not prove who they are.")
    approval: Literal["inbox"] = Field(
        "inbox", description="A change needs approval, which is given only in the inbox."
    )
    outcome_unknown: Literal["inbox"] = Field(
        "inbox", description="A change may have gone through, so staff must check in the inbox."
    )


class BehaviourSettings(BaseModel):
    retries: int = Field(
        2,
        ge=1,
        le=5,
        strict=True,
        description="How often the agent asks again before it hands off. "
        "A single value or a yes or no gets one fewer, and at least one.",
    )
    history: int = Field(
        6,
        ge=2,
        le=40,
        strict=True,
        description="How many of the latest messages a hosted reader gets, "
        "beside what has been collected.",
    )
    step_limit: int = Field(
        25,
        ge=1,
        le=100,
        strict=True,
        description="The most tool calls in a row without the customer. Then it hands off.",
    )
    handoffs: HandoffSettings = Field(
        HandoffSettings(), description="Where a chat goes, for each reason to hand off."
    )
