"""The token that a shop signs for its logged-in customer."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from handrail.desk.refusals import Refused
from handrail.sending.addresses import email_address

ALGORITHM = "HS256"
SHORTEST_SECRET = 32
TOKEN_LIMIT = 4096
CLOCKS_DIFFER = timedelta(minutes=1)


@dataclass(frozen=True)
class ShopToken:
    email: str
    expires: int
    """In seconds since 1970."""
    token: str = field(repr=False)

    def left(self, at: datetime, most: timedelta) -> timedelta:
        """How much longer it proves anything, up to `most`."""
        start = int(at.timestamp())
        return timedelta(seconds=max(0, min(self.expires - start, int(most.total_seconds()))))


def read_token(token: str, secret: str) -> ShopToken:
    """One that has expired still says whose chat it is. Raises `Refused`."""
    import jwt  # Slow to load, and most stores take no tokens.

    if not secret:
        raise Refused("This store takes no tokens. Set secret_env under [identity] in store.toml.")
    if len(token) > TOKEN_LIMIT or not token.isascii():
        raise Refused(f"The token should be a JWT of up to {TOKEN_LIMIT:,} characters.")
    try:
        claims = jwt.decode(
            token,
            secret,
            [ALGORITHM],
            options={"require": ["email", "exp"], "verify_exp": False, "verify_sub": False},
            leeway=CLOCKS_DIFFER,
        )
        return ShopToken(email_address(str(claims["email"])).lower(), int(claims["exp"]), token)
    except jwt.InvalidSignatureError:
        raise Refused("The token was not signed with the secret that secret_env names.") from None
    except jwt.InvalidTokenError as error:
        raise Refused(f"The token will not do: {error}") from None
    except (ValueError, TypeError, OverflowError):
        raise Refused("In the token, email should be one address and exp a number.") from None


def sign(email: str, secret: str, expires: datetime) -> str:
    """As a shop would."""
    import jwt

    return jwt.encode({"email": email, "exp": expires}, secret, ALGORITHM)
