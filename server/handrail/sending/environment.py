"""Secrets that store.toml names."""

import os
import re

from handrail.service.hooks import SetupError


class MissingSecret(SetupError):
    """The settings may be right: it is the environment that lacks something."""


def read_secret(variable: str, key: str, what: str) -> str:
    # It is quoted only when it is plainly a name, for it may be the secret itself, pasted in.
    if not re.fullmatch("[A-Z_][A-Z0-9_]*", variable):
        raise SetupError(
            f"{key} should name, in capitals, the environment variable that holds {what}."
        )
    if secret := os.environ.get(variable, "").strip():
        return secret
    raise MissingSecret(f"Put {what} in the environment variable {variable}.")
