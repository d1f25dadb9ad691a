"""Takes what could identify a customer out of a message, since no version is ever erased."""

import re

EXAMPLE_LIMIT = 300
_NAME = r"[A-ZÀ-Þ][\w'\u2019-]+"
_STREET = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|way|place|pl|close"
    "|terrace|crescent|square|highway|hwy|circle|parkway|gardens"
)
_PERSONAL = [
    re.compile(pattern)
    for pattern in (
        r"\[card ending \d+\]",
        r"(?<!\S)\S*@\S+|(?i:https?://|www\.)\S+",
        r"(?i:\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b|\b[a-z]\d[a-z] \d[a-z]\d\b)",  # Postcodes.
        # A street, with the flat and the town after it.
        rf"(?i:\b(?:(?:flat|apt|apartment|unit|suite)\.? \w+,? )?\d+[a-z]?,?"
        rf" (?:(?!(?:days?|weeks?|the|to|my|and|on|in)\b)[\w'.-]+ ){{1,3}}(?:{_STREET})\b\.?"
        rf"(?:,? (?:flat|apt|apartment|unit|suite)\.? \w+)?)(?:,? {_NAME})*",
        r"(?i:\b\w+(?:straße|strasse|straat|gatan|weg) \d+\w?)",
        r"[+(#]*(?:\b[a-zA-Z]+-?)?\d(?:[ ()./-]{0,2}\d){4,}\w*",  # Numbers typed in groups.
        r"(?<![\w#-])(?=(?:[a-zA-Z#-]*\d){3})[\w#-]+|#\w+",  # Any code with three digits.
        rf"(?i:\bmy name(?: is|'s) \w+)(?: {_NAME})*",
        r"(?i:\b(?:this is|i am|i['\u2019]m|mrs?\.?|ms\.?))(?: [A-ZÀ-Þ][a-zß-ÿ][\w'-]*)+",
        rf"(?i:\b(?:regards|sincerely|cheers|thanks|thank you)),?(?: {_NAME}){{1,3}}\.?$",
    )
]


def scrubbed(message: str) -> str:
    """On one line, and cut to an example's length. Empty if no word is left."""
    text = " ".join(message.split())
    text = "".join(filter(str.isprintable, text[: 2 * EXAMPLE_LIMIT]))
    for pattern in _PERSONAL:
        text = pattern.sub(" ", text)
    text = re.sub(r" ([,.;:!?])", r"\1", " ".join(text.split()))
    text = re.sub(r"[,;:]+(?=[,.;:!?])|\( ?\)", "", text)[:EXAMPLE_LIMIT]
    return text.lstrip(" ,.;:-").rstrip(" ,;:-") if any(map(str.isalpha, text)) else ""
