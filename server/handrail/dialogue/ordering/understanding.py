"""Works out what a message does to the order, asking a reader about what code cannot tell."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from handrail.dialogue.ordering.editing import Editor
from handrail.dialogue.ordering.parsing import Parsed, Stray, shorten
from handrail.dialogue.ordering.questions import edit_question, record_question
from handrail.dialogue.ordering.sharing import SHARED_OUT
from handrail.dialogue.ordering.things import Phrase, Thing, is_required
from handrail.dialogue.ordering.tokens import roles
from handrail.dialogue.ordering.vocabulary import Role
from handrail.dialogue.turn import Reads, Turn
from handrail.dialogue.view import Draft
from handrail.service.menus import Menu, in_words, is_listed

MOST_READ = 6
"""Clauses of one message that a reader is asked about. The rest are left out, and said to be."""
_ALLERGY = re.compile(r"allerg|intoleran|co?eliac", re.IGNORECASE)
COMMANDS = ("undo", "start-over", "done", "show", "drop")


@dataclass
class Understood:
    editor: Editor
    commands: set[str] = field(default_factory=set)
    undid: bool = False
    guessed: bool = False
    """Whether a reader decided an edit."""


def understand(turn: Turn, menu: Menu, draft: Draft, parsed: Parsed) -> Reads[Understood]:
    result = Understood(Editor(menu, list(draft.records), draft.focus))
    strays = list(parsed.strays)
    for index, phrase in enumerate(parsed.phrases):
        later = parsed.phrases[index + 1 :]
        if phrase.verb == "undo" and any(each.verb == "change" for each in later):
            continue  # "Scratch that, make it large" only changes it.
        if phrase.verb in COMMANDS:
            _command(result, draft, phrase.verb)
        elif phrase.verb != SHARED_OUT:
            yield from _edit(turn, result, parsed, phrase, strays)
    if _ALLERGY.search(parsed.text):
        result.editor.note("allergy")
    yield from _place_strays(turn, result, draft, parsed, strays)
    return result


def _command(result: Understood, draft: Draft, command: str) -> None:
    editor = result.editor
    result.commands.add(command)
    if command == "start-over":
        editor.records, editor.touched = [], []
        editor.note("started-over")
    elif command == "undo" and editor.touched:
        editor.records, editor.touched = list(draft.records), []
    elif command == "undo" and draft.earlier:
        editor.records = [each for each in draft.earlier[-1] if is_listed(editor.menu, each)]
        result.undid = True
    elif command == "undo":
        editor.note("nothing-to-undo")
    editor.focus = max(0, min(editor.focus, len(editor.records) - 1))


def _edit(
    turn: Turn, result: Understood, parsed: Parsed, phrase: Phrase, strays: list[Stray]
) -> Reads[None]:
    editor, verb, target, new = result.editor, phrase.verb, phrase.target, phrase.new
    words = parsed.quote(phrase.start, phrase.end)
    if verb == "add" and target is None:
        editor.add(new, words)
        return
    found = editor.candidates(phrase)
    named = target or Thing()
    if not found and verb != "remove" and _is_new(editor, phrase):
        wishes = [*named.wishes, *new.wishes]
        editor.add(replace(named, wishes=wishes, quantity=new.quantity or named.quantity), words)
        return
    if not found and verb != "remove" and named.wishes and not named.item and named.ordinal is None:
        # "On the thin crust" named no record, so it is one more modifier.
        new = replace(new, wishes=[*named.wishes, *new.wishes])
        found = editor.candidates(replace(phrase, target=None, new=new))
    if not found:
        if verb or named.ordinal is not None:
            editor.note("not-in-order", words=words)
        return
    if new == Thing() and not phrase.replaced and verb != "remove":
        if verb != "add" and (editor.touched or not named.item) and named.ordinal is None:
            return  # It only mentions what is being ordered.
        if verb != "add":
            clause = parsed.clause_around(phrase.start, phrase.end)
            [reading] = yield from turn.read(edit_question(clause))
            verb, result.guessed = reading.picked or "", True
            strays[:] = [stray for stray in strays if stray.clause != clause]
            if verb not in ("add", "remove"):
                editor.focus = found[-1]
                editor.note("unsure", words=shorten(clause))
                return
    if len(found) > 1 and not (named.plural or Role.EVERY in named.determiner):
        described = {at: in_words(editor.menu, editor.records[at]) for at in found}
        [reading] = yield from turn.read(record_question(described, words))
        if not reading.picked:
            editor.note("which-record", words=words)
            return
        found, result.guessed = [int(reading.picked) - 1], True
    for at in reversed(found):
        if verb == "remove":
            editor.remove(at, named.quantity or (1 if named.determiner == Role.ARTICLE else None))
        elif new == Thing() and not phrase.replaced:
            editor.change(at, Thing(quantity=editor.records[at].quantity + 1))
        else:
            editor.change(at, new, phrase.replaced, named.quantity)


def _is_new(editor: Editor, phrase: Phrase) -> bool:
    """Whether a phrase that found no record orders one, as "I'll take the large latte" does."""
    target = phrase.target
    if target and target.item:
        return target.ordinal is None and not phrase.new.item
    if target and target.ordinal is not None:
        return False
    wishes = [wish for wish in phrase.new.wishes if not wish.without]
    more_than_a_size = any(not is_required(editor.menu, wish) for wish in wishes)
    return not phrase.replaced and (more_than_a_size or bool(wishes and not editor.records))


def _place_strays(
    turn: Turn, result: Understood, draft: Draft, parsed: Parsed, strays: Sequence[Stray]
) -> Reads[None]:
    editor = result.editor
    for stray in strays:
        if stray.nearest:
            editor.note("nearest", words=stray.words, taken=stray.nearest)
        elif stray.asked_for:
            editor.note("cannot" if stray.refused else "not-on-menu", words=stray.words)
    clauses = {stray.clause: stray for stray in reversed(strays) if not stray.asked_for}
    if not parsed.phrases and not strays and not parsed.questions and parsed.tokens:
        clauses = {parsed.text: Stray("", parsed.text, 0)}
    unplaced = list(reversed(clauses.values()))
    # Beside an order, it is the strange words that matter, and not the order around them.
    asked = [_own_words(parsed, stray, strays) for stray in unplaced]
    asked += [] if parsed.phrases else parsed.questions
    codes = roles(parsed.tokens)
    only_points = Role.PRONOUN in codes and not (parsed.phrases or strays)
    readings = yield from turn.read(*map(edit_question, asked[:MOST_READ]))
    for index, words in enumerate(asked):
        reading = readings[index] if index < len(readings) else None
        does = reading and reading.picked
        if does == "done" and Role.NOT in codes:
            does = None  # "That's not all" sounds much like "that's all".
        alone = index >= len(unplaced) or words == unplaced[index].clause
        if does in COMMANDS and alone and (does in ("done", "show") or not parsed.phrases):
            _command(result, draft, str(does))
            result.guessed |= does in ("undo", "start-over")
        elif does == "remove" and editor.records and only_points:
            editor.remove(editor.focus)
            result.guessed = True
        elif index >= len(unplaced) or not strays or (reading and reading.outcome == "skip"):
            continue
        elif does == "add":
            editor.note(
                "not-on-menu" if len(words.split()) == 1 else "cannot", words=shorten(words)
            )
        elif parsed.phrases or editor.notices:
            editor.note("unsure", words=shorten(words))


def _own_words(parsed: Parsed, stray: Stray, strays: Sequence[Stray]) -> str:
    """The stray's clause, less the phrases in it."""
    taken = {at for phrase in parsed.phrases for at in range(phrase.start, phrase.end)}
    if stray.at in taken:
        return " ".join(each.words for each in strays if each.clause == stray.clause)
    if not parsed.phrases:
        return stray.clause
    start, end, tokens = stray.at, stray.at + 1, parsed.tokens
    while start and start - 1 not in taken and tokens[start - 1].role not in ".,&":
        start -= 1
    while end < len(tokens) and end not in taken and tokens[end].role not in ".,&":
        end += 1
    return parsed.text[tokens[start].start : tokens[end - 1].end]
