"""Receipts: the only proof that something was done."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict

CallStatus = Literal["ok", "mendable", "denied", "needs_approval", "failed", "unknown"]


class Receipt(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    started: datetime
    milliseconds: float
    status: CallStatus
