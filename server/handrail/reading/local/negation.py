"""Finds the words that a customer denies or sets aside."""

import re

NEGATOR = re.compile(
    r"\b(?:not|no longer|no|never|nothing|neither|nor|without|cannot|instead of|rather than"
    r"|other than|anything but|except"
    r"|(?:is|was|are|were|do|does|did|has|have|wo|ca|ai|would|could)n'?t)\b"
)
_SET_ASIDE = re.compile(rf"{NEGATOR.pattern}|\bfrom(?= (?:\S+ ){{1,3}}to\b)")
_SCOPE_END = re.compile(
    r"(?:^|\s)(?=(?:just|only|but|so|and|it'?s|it is|it was|they|make|i want|i need"
    r"|i'd|i meant?)\b)"
)
# "I don't really want the red one" denies red.
_LEAD_IN = re.compile(
    r"^(?:(?:really|actually|even|want|need|mean|say|arrive|come|that|because|for|the|a|an) )*"
)


def split_denial(clause: str) -> tuple[str, str, str] | None:
    """What stands before a negation, what it covers, and what follows."""
    found = _SET_ASIDE.search(clause)
    if not found:
        return None
    rest = clause[found.end() :].strip()
    rest = _LEAD_IN.sub("", rest)
    end = re.search(r"\sto\b", rest) if found[0] == "from" else _SCOPE_END.search(rest)
    at = end.start() if end else len(rest)
    return clause[: found.start()].strip(), rest[:at], rest[at:].strip()
