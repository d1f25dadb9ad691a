"""The storefront that `handrail demo` shows."""

from pydantic import BaseModel


class DemoSettings(BaseModel):
    tagline: str = ""
    things_to_try: list[str] = []
