"""The settings of any hosted reader, and its key."""

import os
import re
from decimal import Decimal
from typing import Annotated

from pydantic import AnyHttpUrl, BaseModel, Field

from handrail.service.hooks import SetupError

Dollars = Annotated[Decimal, Field(ge=0, le=1_000_000)]


class HostedSettings(BaseModel):
    key_env: str
    base_url: AnyHttpUrl | None = None
    timeout: float = Field(10, gt=0, le=20)
    daily_cap: Dollars = Field(Decimal("5.00"), examples=["5.00"])

    @property
    def address(self) -> str | None:
        return str(self.base_url) if self.base_url else None

    def read_key(self) -> str:
        key = os.environ.get(self.key_env, "").strip()
        if re.fullmatch("[!-~]+", key):
            return key
        # Neither is quoted unless it is plainly a name: either may be the key, pasted in.
        if key:
            raise SetupError(
                f"The key in {self.key_env} holds a space or a character outside ASCII. "
                "Copy it again."
            )
        if re.fullmatch("[A-Z_][A-Z0-9_]*", self.key_env):
            raise SetupError(f"Put your API key in the environment variable {self.key_env}.")
        raise SetupError("key_env should name the environment variable that holds your API key.")
