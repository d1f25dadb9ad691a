"""The English of ordering, whatever is on the menu."""

from enum import StrEnum


class Role(StrEnum):
    """What a word does. Each is one letter, so that a pattern can match a run of words."""

    ITEM = "I"
    MODIFIER = "M"
    AMOUNT = "x"
    NUMBER = "n"
    TIMES = "*"
    ARTICLE = "a"
    THE = "t"
    ORDINAL = "o"
    PRONOUN = "p"
    EVERY = "e"
    ONE = "1"
    NO = "0"
    NOT = "N"
    REMOVE = "R"
    CHANGE = "C"
    ADD = "A"
    WANT = "W"
    MORE = "+"
    WITH = "w"
    AND = "&"
    OR = "/"
    COMMA = ","
    BUT = "b"
    STOP = "."
    TO = ">"
    ON = "@"
    INSTEAD_OF = "i"
    INSTEAD = "y"
    QUESTION = "Q"
    COMMAND = "!"
    FILLER = "f"
    SILENT = "_"
    UNKNOWN = "?"


LAST, OTHER = -1, -2
NO_COUNT = 0
"""The quantity of "a few" or "1.5", which is under every limit and so is refused."""
AGAIN = ("another", "another one", "same again", "the same again")
ABBREVIATIONS = {
    "sm": "small",
    "med": "medium",
    "lg": "large",
    "lrg": "large",
    "xl": "extra large",
    "reg": "regular",
}

_PHRASES = {
    Role.ARTICLE: "a, an",
    Role.THE: "the, my, those, these, your",
    Role.PRONOUN: "it, that, this, them, that one, this one, they",
    Role.EVERY: """both, each, all of them, all of the, both of them, both of the, them all,
        them both, each of them, each one, all the, every, either, any of them""",
    Role.ONE: "ones",
    Role.NO: "no, no more, zero, 0",
    Role.NOT: """not, dont, do not, do no, doesnt, wont, cant, cannot, never, without, with out,
        wo, hold, hold on, hold off on, avoid, avoiding, except, except for, minus, sans, neither,
        hate, dislike, allergic to, exclude, excluding, omit, nothing with, anything but, free of,
        none of, shouldnt, wouldnt, didnt, no need for, no need to, stay away from, lay off,
        isnt, arent,
        steer clear of, pass on, apart from, other than""",
    Role.REMOVE: """remove, delete, cancel, drop, scratch, scrap, forget, forget about, skip, nix,
        lose, ditch, get rid of, take off, take out, take away, leave off, leave out, keep off,
        cut out, never mind, nevermind, leaving off, leaving out""",
    Role.CHANGE: """make, change, switch, swap, replace, turn, upgrade, substitute, should be,
        needs to be, has to be, i meant, i said, meant, update""",
    Role.ADD: """add, adding, added, include, including, put, throw in, throw on, toss in,
        dont forget, do not forget, top, plus""",
    Role.WANT: """want, wanted, wanna, like, love, need, have, get, take, order, give, gimme, try,
        prefer, bring, send, grab, id, ill, can i, can we, can you, could i, could we, could you,
        may i, how about, what about, go for, go with, make me, make us, make sure, keep, enjoy,
        fancy, use, is it possible, do you think, do you mind""",
    Role.MORE: "also, too, as well, again",
    Role.WITH: "with, w, topped with, along with, has, having, comes with",
    Role.AND: "and, as well as, then, n",
    Role.OR: "or, nor",
    Role.BUT: "but, however, though, just, only",
    Role.TO: "to, into, for",
    Role.ON: "on, from, off, onto, on top of",
    Role.INSTEAD_OF: "instead of, rather than, in place of",
    Role.INSTEAD: "instead",
    Role.QUESTION: """what, whats, how much, how many, how big, how long, do you, does, is there,
        are there, is the, is it, is your, are the, are you, are your, have you got, when, where,
        wheres, why, which one, which ones, can i see, could i see, show me, tell me""",
    Role.UNKNOWN: "well done",
    Role.SILENT: """of, size, sized, some, any, order of, orders of, style, whole, single, nice,
        fresh, drink, drinks, topping, toppings, crust, flavor, flavour, x, please, pls, plz""",
    Role.FILLER: """i, im, ive, we, wed, well, me, us, you, u, our, its, thats, there, here,
        is, are, am, be, was, will, would, could, should, do, did, can, i can, you can, we can, may,
        might, must, let, lets, see, so, oh, um, uh, hmm, ok, okay, yes, yeah, yep, sure, right,
        alright, hi, hey, hello, thanks, thank, thx, cheers, thanks a lot, thanks a bunch, much,
        very, really, actually, sorry, wait, maybe, think, guess, now, today, tonight, in, at, as,
        by, up, if, all, which, along, going, gonna, go, good, great, fine, morning, afternoon,
        evening, day, night, how are you, what i want, what id like, what i would like, place,
        placing, start, wish, kindly, possible, appreciate, appreciated, favor, favour, an order,
        my order, the order, this order, put in, on top, looking, feel, mood, hungry, dinner,
        lunch, sounds, definitely, absolutely, be sure, come, comes, got, food, something, buy,
        purchase, perfect, lovely, awesome, one thing, one more thing, after all, anymore, any more,
        on second thought, on second thoughts, first of all, i dont know, not sure, why not,
        how is it going, hows it going, whats up, rather, ready, still, even, extremely,
        all right""",
}
_AMOUNTS = {
    "extra": """extra, xtra, more, double, additional, lots of, a lot of, loads of, plenty of,
        tons of, a ton of, a bunch of, a whole lot of, a whole bunch of, heavy, heavy on,
        loaded with, dont skimp on, double up on""",
    "light": """light, lite, light on, easy on, less, little, a little, a bit, a bit of,
        a little bit, a tiny bit, a touch of, a hint of, a drizzle, a splash of, a dash of,
        not much, not too much, not many, not too many, not a lot, no more than a drizzle,
        a small amount of""",
}
_COMMANDS = {
    "undo": """undo, undo that, undo it, go back, take that back, scratch that, cancel that,
        change it back, put it back, put that back, revert""",
    "start-over": """start over, start again, start from scratch, start afresh, clear the order,
        clear my order, clear everything, remove everything, delete everything, clear it all""",
    "done": """thats all, that is all, thats it, that is it, thats everything, that is everything,
        thatll be all, that will be all, that would be all, thatll be it, that will be it,
        thatll do, that will do, that should do it, nothing else, nothing more, im done,
        i am done, were done, all done, im finished, checkout, check out, place the order,
        place my order, dont want anything else, dont need anything else""",
    "show": """my total, the total, so far, read it back, show my order, show me my order,
        whats my order, whats in my order, how much is that, how much is it""",
    "drop": """forget it, forget about it, cancel the order, cancel my order, cancel everything,
        cancel the whole order, cancel the whole thing, forget the order, forget the whole thing""",
}
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"

Meaning = tuple[Role, str | int]


def _numbers() -> dict[str, int]:
    numbers = {word: value for value, word in enumerate(_UNITS.split(), 1)}
    for tens, word in enumerate(_TENS.split(), 2):
        numbers[word] = tens * 10
        numbers |= {f"{word} {unit}": tens * 10 + numbers[unit] for unit in _UNITS.split()[:9]}
    for word, value in (("dozen", 12), ("hundred", 100), ("thousand", 1000)):
        numbers |= {f"{unit} {word}": value * numbers[unit] for unit in _UNITS.split()[:9]}
        numbers |= {word: value, f"a {word}": value}
    numbers |= dict.fromkeys(["a couple", "couple", "a pair"], 2)
    numbers |= dict.fromkeys(["half a dozen", "a half dozen"], 6)
    return numbers | dict.fromkeys(AGAIN, 1) | dict.fromkeys(["a few", "several"], NO_COUNT)


def _meanings() -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {}
    for role, phrases in _PHRASES.items():
        meanings |= dict.fromkeys(phrases.split(","), (role, ""))
    for role, table in ((Role.AMOUNT, _AMOUNTS), (Role.COMMAND, _COMMANDS)):
        for value, phrases in table.items():
            meanings |= dict.fromkeys(phrases.split(","), (role, value))
    meanings |= {word: (Role.NUMBER, value) for word, value in _numbers().items()}
    meanings |= {word: (Role.ORDINAL, index) for index, word in enumerate(_ORDINALS.split())}
    return meanings | {"last": (Role.ORDINAL, LAST), "other": (Role.ORDINAL, OTHER)}


MEANINGS = {tuple(phrase.split()): meaning for phrase, meaning in _meanings().items()}
