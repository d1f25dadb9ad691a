"""Good input, damaged at random."""

import re

SPLINTERS = [
    *"\0\n\r\t\"',;:.-/\\#{}[]()%$€²½٣१İßé\u200b\u202e\ufeff😀 ",
    *["0", "00", "31", "99", "1e9", "-1", "9" * 25, "9" * 5000, "NaN", "24:00", "and", "no"],
]


def mangled(chance, text):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(pieces) + 1)
        new = chance.choice([SPLINTERS, SPLINTERS, pieces or [""], [""]])
        pieces[at : at + chance.randint(0, 1)] = [chance.choice(new)]
    return "".join(pieces)
