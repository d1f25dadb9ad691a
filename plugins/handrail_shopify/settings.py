"""`[plugins.shopify]`."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

_HANDLE = re.compile(
    r"(?:https?://)?(?:admin\.shopify\.com/store/)?([a-z0-9][a-z0-9-]*)(?:\.myshopify\.com)?(?:/.*)?"
)
_LOOPBACK = re.compile(r"http://127\.0\.0\.1:\d+")


def _address(typed: str) -> str:
    """The secret is sent here, so it is Shopify's own host, or a stand-in on this machine."""
    typed = typed.strip().lower()
    if _LOOPBACK.fullmatch(typed):
        return typed
    if not (handle := _HANDLE.fullmatch(typed)):
        raise ValueError(
            "Give the address that ends in .myshopify.com. It is in Shopify's admin, "
            "under Settings > Domains"
        )
    return f"https://{handle[1]}.myshopify.com"


class Settings(BaseModel):
    shop: Annotated[str, AfterValidator(_address)] = Field(
        description="The shop's myshopify.com address.", examples=["my-shop.myshopify.com"]
    )
    client_id: Annotated[str, StringConstraints(strip_whitespace=True)] = Field(
        "",
        description="The client ID of your Dev Dashboard app. Leave it out to use an older token.",
        examples=["0123456789abcdef0123456789abcdef"],
    )
    client_secret_env: str = Field(
        "SHOPIFY_CLIENT_SECRET",
        description="The environment variable that holds that app's client secret.",
        examples=["SHOPIFY_CLIENT_SECRET"],
    )
    token_env: str = Field(
        "SHOPIFY_TOKEN",
        description="Without a client ID, the environment variable that holds an access token.",
        examples=["SHOPIFY_TOKEN"],
    )
    final_sale_tag: str = Field(
        "final-sale",
        description="The tag of products that cannot be returned.",
        examples=["final-sale"],
    )
