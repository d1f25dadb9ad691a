"""How far a verb, a negation or an amount reaches, as a message is read from left to right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from handrail.dialogue.ordering.things import Wish, amount_of
from handrail.dialogue.ordering.tokens import Token
from handrail.dialogue.ordering.vocabulary import Role
from handrail.service.menus import Amount, Menu, kind_named

_ACCEPTED = re.compile(r"(?:is|are|would be|sounds) (?:fine|good|great|ok|okay)")
_AIMED_ELSEWHERE = re.compile(r"[.,&b][^.,&b]*?M(?:[&/,]x?M)*[@>](?:[te]?o|[te]M*[I1]|e)")


@dataclass
class Scope:
    tokens: Sequence[Token]
    codes: str
    verb: str = ""
    verb_at: int = 0
    amount: Amount = ""
    negator: str = ""
    negated: Wish | None = None
    """The last modifier that the negator has reached."""

    def end_negation(self) -> None:
        self.negator, self.negated = "", None

    def reach(self, menu: Menu, at: int) -> Wish:
        """A modifier, as it is meant here. A negation runs on through a list of one kind."""
        senses = self.tokens[at].senses
        if self.negated:
            kind = kind_named(menu, senses[0].kind)
            listed = kind.several and kind.name == self.negated.senses[0].kind
            following = " ".join(token.words for token in self.tokens[at + 1 : at + 4])
            if not (listed or Role.OR in self.codes[at - 2 : at]) or _ACCEPTED.match(following):
                self.end_negation()
        wish = Wish(senses, self.amount, bool(self.negator))
        self.amount, self.negated = "", wish if self.negator else None
        return wish

    def pass_over(self, at: int) -> None:
        """A word that names nothing may still end a negation, or say what is to be done."""
        role = self.codes[at]
        if self._ends_negation(at):
            self.end_negation()
        if role not in "t@?":
            self.amount = amount_of(self.tokens[at]) if role == Role.AMOUNT else ""
        if role in "CAW" and not self.negator and self.verb + role != "CW":
            self.verb, self.verb_at = role, at
        elif role == Role.STOP:
            self.verb = ""

    def _ends_negation(self, at: int) -> bool:
        role, previous = self.codes[at], self.codes[at - 1]
        if self.negated:
            turns = role in "wb.CAWx+>" or self.tokens[at].words in ("i", "we")
            return turns and previous + role != "/x"
        # A bare "no" reaches only the next name, where "don't" reaches past "want any of the".
        if self.negator == Role.NO:
            return role not in "xtn?"
        return role == Role.STOP or (role in ",&" and previous not in "I1o,")

    def turns_to_another(self, at: int) -> bool:
        """Whether what follows is about another record, as "and no ham on the second" is."""
        in_a_list = self.codes[at - 1 : at + 2] in ("M&M", "M,M")
        return not in_a_list and bool(_AIMED_ELSEWHERE.match(self.codes, at, at + 16))

    def denies_what_came_before(self, at: int) -> bool:
        """As in "onions I don't want", "onion free" and "as for onions, leave them off"."""
        before, after = self.codes[:at], self.codes[at + 1 :]
        if self.codes[at] == Role.REMOVE:
            return bool(re.search("M[f?,]*$", before) and after[:1] == Role.PRONOUN)
        trailing = self.codes[at] == Role.NOT and re.match("Wp?f*(?:$|[.,])", after)
        return self.tokens[at].words == "free" or bool(trailing and re.search("Mf+$", before))

    def states_quantity(self, at: int) -> bool:
        """As in "make it two", or a number that is all the message says."""
        before, after = self.codes[:at], self.codes[at + 1 :]
        if self.negator or not re.match(r"$|[.,&yibfpN]", after):
            return False
        changing = self.verb == Role.CHANGE and re.search("[CpI1o>]b?$", before[-2:])
        return bool(changing or re.fullmatch("[fb,0]*(?:Wb)?", before))
