"""A help article, as the passages that may be quoted from it."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal, NamedTuple

Base = Literal["folder", "uploads"]
SUFFIXES = (".md", ".markdown", ".html", ".htm", ".txt")
MOST_BYTES = 1_000_000


class BadArticle(Exception):
    """Says what is wrong with a file, and the fix."""


@dataclass(frozen=True)
class Passage:
    heading: str
    text: str
    anchor: str
    """Its place on the article's page."""


@dataclass(frozen=True)
class Article:
    name: str
    base: Base
    title: str
    address: str
    """Where the shop publishes it, if the file says."""
    passages: tuple[Passage, ...]


class Match(NamedTuple):
    score: float
    article: Article
    passage: Passage
    likeness: float


def slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['\u2019]", "", text.lower())))[:80]


def name_of(file: str) -> str:
    return slug(str(PurePath(file).with_suffix("")))
