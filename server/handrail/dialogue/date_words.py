"""The ways that English writes a date, as regular expressions."""

import re

SHIFTS = {"last": -1, "previous": -1, "this": 0, "current": 0, "the": 0, "next": 1, "following": 1}

_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_NUMBERS = {
    word: n for words in (_COUNTS, _ORDINALS) for n, word in enumerate(words.split(), 1)
} | {"a": 1, "twenty": 20, "thirty": 30, "thirtieth": 30}


def number(words: str) -> int:
    """Of "21st", "twenty-first" or "three"."""
    digits = re.match(r"\d+", words)
    return int(digits[0]) if digits else sum(_NUMBERS[w] for w in re.findall("[a-z]+", words))


def _form(pattern: str) -> str:
    """A space stands for any gap within a line. A match is never part of a longer token."""
    spaced = pattern.replace(" ", r"[^\S\n]{1,3}")
    return rf"(?ai)(?<![\w#/])(?<!\d[.,:])(?:{spaced})(?![\w/%]|[.:]\d)"


_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTH = rf"(?P<month>{_MONTHS})"
_FULL_WEEKDAYS = "(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thu(?:rs?)?|fri"
_WEEKDAY = rf"(?P<weekday>{_FULL_WEEKDAYS}|mon|weds?|sat|sun)"
_ON_WEEKDAY = rf"(?:(?:(?:this|next|last) )?{_WEEKDAY}\.?,? (?:the )?)?"
_IN_WORDS = rf"(?:(?:twenty|thirty)(?:-| ))?(?:{'|'.join(_ORDINALS.split())})|thirtieth"
_ORDINAL = rf"\d\d?(?: )?(?:st|nd|rd|th)|{_IN_WORDS}"
_DAY = rf"(?P<day>{_ORDINAL}|\d\d?)"
_WHICH = "(?P<which>this|current|next|following|last|previous)"
_YEAR = rf"(?:(?:,? |[,-])(?P<year>(?:19|20)\d\d)|,? (?:of )?{_WHICH} year)?"
_UNITS = (
    r"(?:[ap]\.?m|o'?clock|(?:second|minute|hour|day|week|month|year|item|piece|pair|dollar|inch"
    r"|buck|ticket|cup|price|size|off|full|star)(?:e?s)?|people"
    r"|in the (?:morning|afternoon|evening))\b"
)
# "The 2nd" is a date when its phrase ends there, and not in "the 2nd item".
_PHRASE_ENDS = (
    r"(?= (?:at|and|or|but|to|for|from|in|on|with|if|is|was|would|will|works?|please|pls|instead"
    r"|then|though|so|as|because|i|i'm|we|it|that|this|the|a|an|not|around|about|by|till|until"
    r"|through|when|after|before|thanks?|should|sounds|now|too|via|out|near|only|actually"
    r"|hopefully|ideally|preferably|maybe|probably|already|yet|again"
    r"|(?:go|leav|fly|depart|arriv|return|travell?|head|com|start|end|stay|us)ing|\d+)\b"
    r"|(?: )?(?:[^\w\s'-]|\n|$)| -)"
)
_COUNT = rf"(?P<count>\d{{1,3}}|a|{'|'.join(_COUNTS.split())}|twenty|thirty)"
_SPAN = rf"{_COUNT} (?P<unit>day|week|fortnight|month)s?"
_TOMORROW = "tomm?orr?ow|tmrw?"
_WEEK = "(?P<week>this|next|following|last|previous) week"

NOT_DATES = (
    r"(?i)(?<!\S)\S*(?:@|://)\S*|[$\u00a3\u20ac] ?\d[\d.,]*|\b24/7\b"
    r"|\b(?:order|size|number|item|version|rated?|qty) #?\d\d?(?:/\d\d?)?\b"
    r"|\b(?:black friday|cyber monday)\b"
    # The verb.
    r"|(?<!\bof )(?<!\d(?:st|nd|rd|th) )\bmay(?= (?:be|have|not|need|want|also|take|well)\b)"
    r"|(?<!\d )(?<!\bof )(?<!\d(?:st|nd|rd|th) )\bmay(?= (?:i|we)\b)|\b(?:i|we|you|it|they) may\b"
    r"|\b(?:first|second|third),? may\b(?= \w)"
)
YEAR_FIRST = _form(r"(?<!-)(?P<year>(?:19|20)\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!-\d)")
DAY_MONTH = _form(
    rf"{_ON_WEEKDAY}{_DAY}(?: (?:day )?of | |-)?{_MONTH}(?! \d\d?(?:st|nd|rd|th)\b){_YEAR}"
)
MONTH_DAY = _form(rf"{_ON_WEEKDAY}{_MONTH}[.,]?(?: the | |-)?{_DAY}(?! {_UNITS}){_YEAR}")
FIGURES_WITH_YEAR = _form(
    rf"{_ON_WEEKDAY}(?<!-)(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)"
    r"(?P<year>(?:19|20)?\d\d)(?!-\d)"
)
FIGURES = _form(rf"{_ON_WEEKDAY}(?P<first>\d\d?)/(?P<second>\d\d?)(?! (?:of\b|{_UNITS})|\")")
DAY_OF_WHICH_MONTH = _form(
    rf"{_ON_WEEKDAY}(?P<day>{_ORDINAL}|\d\d?(?= of)),? (?:day )?(?:of |in )?(?:the )?"
    rf"(?P<which>{'|'.join(SHIFTS)}) month"
)
WHICH_MONTH_DAY = _form(rf"{_WHICH} month,? (?:on )?(?:the )?(?P<day>{_ORDINAL})")
# In words, "the second" is more often a choice, unless something like "on" comes before it.
_AFTER_ON = "|".join(rf"(?<={word}\sthe\s)" for word in (r"\bon", r"\bby", "til", "since", "day"))
DAY_ALONE = _form(
    rf"{_ON_WEEKDAY}(?:(?=\d)|{_AFTER_ON}|(?<=the\s)(?!first|second|third))"
    rf"(?P<day>{_ORDINAL}){_PHRASE_ENDS}"
)
COUNTED_FROM = _form(
    rf"{_SPAN} (?:(?P<ago>ago|back)"
    rf"|from (?:now|today|(?P<after>{_TOMORROW})|(?P<before>yesterday)))"
)
COUNTED_IN = _form(rf"in {_SPAN}")
WEEK_WEEKDAY = _form(rf"{_WEEK}(?:'s)?,? (?:on )?{_WEEKDAY}")
WEEKDAY_WEEK = _form(rf"{_WEEKDAY},? (?:(?:of|in|for) )?(?:the )?{_WEEK}")
WEEKDAY_ALONE = _form(
    r"(?:(?:this (?=coming|upcoming|past|next|last))?"
    rf"(?P<which>this|next|last|previous|coming|upcoming|past) |(?<=\bon\s)(?!sun)|(?<=\bby\s)"
    rf"|(?={_FULL_WEEKDAYS})){_WEEKDAY}"
)
NEAR_TODAY = _form(
    rf"(?P<twice>day (?:after (?={_TOMORROW})|before (?=yesterday)))?"
    rf"(?:(?P<after>{_TOMORROW})|(?P<before>yesterday|last night))"
    r"|today|tonight|tonite|this (?:morning|afternoon|evening)"
)
