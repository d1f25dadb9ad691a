"""What `[readers.claude]` and `[model]` hold."""

from decimal import Decimal
from typing import Literal

from pydantic import Field

from handrail.reading.hosted.api import Prices
from handrail.reading.hosted.settings import Dollars, HostedSettings
from handrail.service.hooks import SetupError

LIST_PRICES = {
    "claude-haiku-5-5": Prices(Decimal("0.10"), Decimal("0.50")),
    "claude-sonnet-5-6": Prices(Decimal(2), Decimal(10)),
    "claude-opus-5-6": Prices(Decimal(4), Decimal(20)),
}


class Settings(HostedSettings):
    key_env: str = "ANTHROPIC_API_KEY"
    model: str = "claude-haiku-5-5"
    effort: Literal["low", "medium", "high", "default"] = "low"
    max_tokens: int = Field(4096, ge=256, le=16_000)
    input_price: Dollars | None = None
    output_price: Dollars | None = None

    def prices(self, model: str | None = None) -> Prices:
        """Prices that the store gives are for its own model only."""
        if model and model != self.model:
            if model not in LIST_PRICES:
                raise SetupError(f"{model} has no known price. Use: {', '.join(LIST_PRICES)}.")
            return LIST_PRICES[model]
        if self.input_price is not None and self.output_price is not None:
            return Prices(self.input_price, self.output_price)
        if self.model not in LIST_PRICES:
            raise SetupError(
                f"Set input_price and output_price for {self.model}, in US dollars for a million "
                f"tokens, or use one of: {', '.join(LIST_PRICES)}."
            )
        listed = LIST_PRICES[self.model]
        return Prices(
            listed.input if self.input_price is None else self.input_price,
            listed.output if self.output_price is None else self.output_price,
        )


class ModelSettings(Settings):
    timeout: float = Field(60, gt=0, le=120)
