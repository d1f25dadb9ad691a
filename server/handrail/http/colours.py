"""Colours that stay readable whatever accent a store picks, by WCAG 2's contrast ratio."""

from dataclasses import dataclass
from functools import cache

WHITE, BLACK = "#ffffff", "#000000"
READABLE = 4.5
# Accent text sits on tinted surfaces, so it is measured against the worst of those.
DARKEST_LIGHT_SURFACE, LIGHTEST_DARK_SURFACE = "#e4e4e4", "#4c4e52"


@dataclass(frozen=True)
class Palette:
    accent: str
    on_accent: str
    text_in_light: str
    text_in_dark: str


@cache
def palette(accent: str) -> Palette:
    return Palette(
        accent=accent,
        on_accent=WHITE if contrast(accent, WHITE) >= READABLE else BLACK,
        text_in_light=_readable(accent, on=DARKEST_LIGHT_SURFACE, towards=BLACK),
        text_in_dark=_readable(accent, on=LIGHTEST_DARK_SURFACE, towards=WHITE),
    )


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, *, on: str, towards: str) -> str:
    blends = (_blend(colour, towards, step / 20) for step in range(21))
    return next(blend for blend in blends if contrast(blend, on) >= READABLE)


def _blend(one: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    channels = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
