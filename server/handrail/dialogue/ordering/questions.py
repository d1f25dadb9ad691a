"""What to ask a reader when code alone cannot tell. The examples are model-written."""

from collections.abc import Mapping

from handrail.dialogue.questions import NONE, Question
from handrail.service.slots import Option

_DOES = {
    "add": (
        "Asks for something to be added, or made or brought in a certain way",
        """some garlic bread | a side salad | chicken wings | fries | ice cream | a milkshake
        | sushi | a beer | chocolate cake | chuck in a lemonade | we could use the wings
        | I fancy the salad | I'm craving the soup | stick the brownie on there | well done
        | cut it in squares | make it crispy | half and half | only on one half | not too spicy
        | sauce on the side | bring napkins and plates | deliver it to my house | ring the bell
        | have it ready at 7 pm | piping hot | it must be halal | nut free | use my coupon
        | a few | several of them | burgers and pasta | sliced into eight | no ice""",
    ),
    "remove": (
        "Takes something off the order",
        """I've gone off the salad | the cola can go | we can do without the wings | axe the tea
        | strike the second one | the last one was a mistake | kill the fries | bin the juice
        | I changed my mind about the soup | I don't want that one | I don't want it
        | the lemonade is no longer needed | erase the first one | 86 the coffee
        | the soda shouldn't be there | chuck the pizza out | I no longer want the cake""",
    ),
    "undo": (
        "Takes back the last edit",
        """oops | that's not what I meant | that was wrong | back to how it was | reverse that
        | I preferred it before | no that's a mistake | restore what I had | roll that back
        | the way it was before | whoops, wrong | ignore my last message""",
    ),
    "start-over": (
        "Empties the order to begin anew",
        """let's begin again | wipe it all | empty my basket | from the top | reset the order
        | clean slate | throw it all out and begin anew | restart | clear the cart | redo it all""",
    ),
    "done": (
        "Has finished ordering",
        """that's the lot | we're all set | I'm good | finished | ready to pay | that covers it
        | that's enough | that completes my order | ring it up | send it through | submit it
        | that's plenty | that does it | I'm ready to finish | just that | all good | wrap it up""",
    ),
    "show": (
        "Asks what is in the order, or what it comes to",
        """what have I ordered | what do I have | show my basket | what does it come to
        | recap please | how much do I owe | list my order | what's in the cart | running total""",
    ),
    NONE: (
        "Small talk, or something else",
        """it's for my kids | my wife loves those | we're having a party | I'm starving
        | you guys are the best | it's been a long day | have a wonderful evening | lol
        | that would be amazing | it's my birthday | we're watching the game | it's important
        | if you don't mind | I always get that | my friend is coming over | asdf
        | my number is | you can call me on | my name is Sam | I heard it's delicious
        | do you deliver | what's on the menu | when do you close
        | the weather is nice""",
    ),
}
_OPTIONS = tuple(
    Option(key, label, examples=[" ".join(each.split()) for each in examples.split("|")])
    for key, (label, examples) in _DOES.items()
)


def edit_question(*said: str) -> Question:
    prompt = "The customer is putting an order together. What do these words do to it?"
    return Question(
        kind="option",
        gate="repeat",
        prompt=prompt,
        options=_OPTIONS,
        said=said,
        subject="edit to the order",
    )


def record_question(described: Mapping[int, str], words: str) -> Question:
    options = [Option(str(at + 1), label) for at, label in described.items()]
    options.append(Option(NONE, "None of these, or the words do not say which"))
    prompt = "Which part of the order do these words speak of?"
    return Question(
        kind="record",
        gate="repeat",
        prompt=prompt,
        options=tuple(options),
        said=(words,),
        subject="part of the order",
    )
