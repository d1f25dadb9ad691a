"""Email addresses that are safe to put in a header."""

from typing import Annotated

from email_validator import EmailNotValidError, validate_email
from pydantic import AfterValidator

LONGEST = 254


def email_address(typed: str) -> str:
    """One bare address, in ASCII. Raises `ValueError`."""
    typed = typed.strip()
    # Mail programs decode "=?...?=" into other text, even inside an address.
    if len(typed) <= LONGEST and "=?" not in typed:
        try:
            found = validate_email(
                typed, check_deliverability=False, allow_smtputf8=False, allow_display_name=True
            )
            return str(found.ascii_email)
        except EmailNotValidError:
            pass
    raise ValueError("Give one email address")


def mailbox_of(address: str) -> str:
    """The same for spellings that reach one person, so that they share one sending limit."""
    name, _, domain = address.lower().rpartition("@")
    return f"{name.partition('+')[0].replace('.', '')}@{domain}"


EmailAddress = Annotated[str, AfterValidator(email_address)]
