"""Finds all the secrets that a store lacks, where start-up stops at each plugin's first."""

from pathlib import Path

from handrail.desk.store_builder import StoreBuilder
from handrail.sending.environment import MissingSecret, read_secret
from handrail.service.problems import Problem

STAND_IN = "x" * 64  # Long, and valid base64, so that few plugins refuse it. It is never sent.


def missing_secrets(file: Path) -> tuple[dict[str, str], list[Problem]]:
    """What each unset variable should hold, and the problems that setting them will not mend."""
    missing: dict[str, str] = {}

    def stand_in(variable: str, key: str, what: str) -> str:
        try:
            return read_secret(variable, key, what)
        except MissingSecret:
            missing[variable] = what
            return STAND_IN

    builder = StoreBuilder(file, None, stand_in)
    builder.build_service()
    if variable := builder.settings.email.password_env:
        stand_in(variable, "password_env", "the mail password")
    # Once a plugin has refused the stand-in, those that rest on it fail for no fault of theirs.
    refused = any(name in each.fix for each in builder.problems for name in missing)
    return missing, [] if refused else builder.problems
