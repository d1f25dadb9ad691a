"""Finds all the secrets that a store lacks, where start-up stops at each plugin's first."""

from pathlib import Path

from handrail.desk.store_builder import StoreBuilder
from handrail.sending.environment import MissingSecret, read_secret
from handrail.service.problems import Problem


def missing_secrets(file: Path) -> tuple[dict[str, str], list[Problem]]:
    """What each unset variable should hold, and the problems that setting them will not mend."""
    missing: dict[str, str] = {}

    def stand_in(variable: str, key: str, what: str) -> str:
        try:
            return read_secret(variable, key, what)
        except MissingSecret:
            missing[variable] = what
            return "unset"

    builder = StoreBuilder(file, None, stand_in)
    builder.build_service()
    if variable := builder.settings.email.password_env:
        stand_in(variable, "password_env", "the mail password")
    # A plugin may refuse the stand-in, and then names its variable.
    others = [each for each in builder.problems if not any(name in each.fix for name in missing)]
    return missing, others
