import pytest

from handrail.dialogue.plain_yes import is_plain


@pytest.mark.parametrize(
    "reply",
    [
        "yes",
        "YESSS!",
        "Yes, go ahead.",
        "ok do it then",
        "yep, that\u2019s right, thank you very much",
        "That is exactly what I wanted",
        "sounds good to me",
        "please do",
        "\U0001f44d",
    ],
)
def test_agreement_alone_is_plain(reply):
    assert is_plain(reply)


NOT_PLAIN = {
    "a condition": ["sure, if it goes on my card", "yes provided it is free", "ok but only today"],
    "a question": [
        "correct?",
        "is that right",
        "ok will it work",
        "yes can you confirm",
        "you sure",
    ],
    "a request": ["please confirm the details", "yes I need information", "ok and"],
    "a negation": ["not right", "yes, don't", "yeah no", "that isn't ok", "incorrect"],
    "a hedge": ["ok wait", "yes maybe", "I guess that's fine", "ok...", "fine for now"],
    "a delay": [
        "I will confirm",
        "ok I need to confirm",
        "I'll confirm later",
        "I want to be sure",
    ],
    "a detail": ["yes, express", "yes 5550001111", "ok ana@example.com", "yes, all of those"],
    "a polite no": ["I'm good, thanks", "yeah right", "I'm ok", "thanks", "I'm good thanks"],
    "nothing": ["", "  ", "!", "\U0001f44e", "ok \U0001f44e", "yes " * 100],
}


@pytest.mark.parametrize(
    ("holds", "reply"), [(holds, reply) for holds, each in NOT_PLAIN.items() for reply in each]
)
def test_anything_more_is_not_plain(holds, reply):
    assert not is_plain(reply), f"It holds {holds}."
