"""What erasure does with each field of each event. A test fails while one is missing here."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """Each part lists field names. A kept field that holds a model follows that model's rule."""

    keep: str = ""
    blank: str = ""
    amounts: str = ""
    """Mappings from slots to values, of which only amounts of money are kept."""
    amount: str = ""
    """Kept if the model's `slot` is an amount of money, and otherwise blanked."""
    options: str = ""
    """Mappings from a question's options, which are numbered unless they name intents."""


ALWAYS_KEPT = ("kind", "version")

RULES: dict[str, Rule] = {
    # The dialogue.
    "Pinned": Rule(keep="agent environment number"),
    "Opened": Rule(keep="conversation"),
    # The id is random, and it stops a resent message from coming back.
    "CustomerSaid": Rule(keep="client_id seen press", blank="text filled"),
    "Press": Rule(keep="question", blank="value"),
    "Heard": Rule(blank="candidates"),
    "Read": Rule(keep="reading"),
    "Reading": Rule(
        keep="question slot gate level outcome reader milliseconds tokens cost",
        blank="note",
        options="probabilities",
    ),
    "Searched": Rule(keep="minimum milliseconds", blank="best"),
    "Quoted": Rule(keep="alone", blank="passage"),
    "Flagged": Rule(blank="why"),
    "Missed": Rule(keep="about"),
    "RequestQueued": Rule(keep="intent guessed", blank="words"),
    "RequestStarted": Rule(keep="intent aside shape", blank="words"),
    "RequestSplit": Rule(keep="slot", blank="picks shared"),
    "RequestEnded": Rule(keep="intent outcome"),
    "ValueSet": Rule(keep="slot source keep step", amount="value label"),
    "ValueDoubted": Rule(keep="slot", blank="value label"),
    "ValueCleared": Rule(keep="slot rejected"),
    "RecordsEdited": Rule(keep="slot done in_doubt undid", blank="records focus"),
    "StepEnded": Rule(keep="step outcome used changed"),
    "StepsUndone": Rule(keep="steps"),
    "AgentSaid": Rule(blank="text card"),
    "Asked": Rule(keep="action slots changes step photo", blank="text choices cards fields submit"),
    "Change": Rule(keep="step tool used of_several", amounts="values"),
    "Card": Rule(
        keep="plain",
        blank="title badge image text rows bullets steps columns cells link link_label",
    ),
    "Consented": Rule(keep="read_back"),
    "CallStarted": Rule(
        keep="step tool used of_several key changes probe staff approval",
        blank="claim",
        amounts="values",
    ),
    "CallFinished": Rule(
        keep="key tool receipt say mend refunded credited at_stake limits run unverified",
        blank="records facts note reasons card cards return_",
        amounts="values",
    ),
    "Run": Rule(keep="outcome nodes", blank="brief"),
    "NodeRun": Rule(keep="node status started milliseconds calls", blank="error"),
    "NodeCall": Rule(keep="name receipt", blank="values note"),
    "Progressed": Rule(keep="call run", blank="text"),
    "RunCancelled": Rule(keep="staff name call"),
    "Receipt": Rule(keep="id started milliseconds status"),
    "Sum": Rule(keep="amount currency"),
    "Ended": Rule(),
    "HandedOff": Rule(keep="reason tags to", blank="note"),
    # Staff. Their names stay, since it is the customer who is erased.
    "Claimed": Rule(keep="staff name"),
    "StaffSaid": Rule(keep="staff name client_id", blank="text"),
    "HandedBack": Rule(keep="staff name"),
    "Resolved": Rule(keep="staff name"),
    "Acting": Rule(keep="staff name role limit quiet beside part_of", amounts="labels"),
    "Proposed": Rule(keep="staff name tool card", amounts="values labels"),
    "Confirmed": Rule(keep="staff name read_back"),
    "Decided": Rule(keep="staff name call tool approved resumes"),
    "CopilotAsked": Rule(keep="staff name key task", blank="text"),
    "CopilotAnswered": Rule(keep="key", blank="text problem"),
    "Noted": Rule(keep="staff name client_id", blank="text"),
    "Tagged": Rule(keep="staff name", blank="tags"),
    "Transferred": Rule(keep="staff name"),
    "Released": Rule(keep="staff name why"),
    "Snoozed": Rule(keep="staff name until"),
    "Woke": Rule(keep="early"),
    "Blocked": Rule(keep="staff name blocked"),
    "ClosedIdle": Rule(),
    # The widget, and waiting.
    "PhotoSent": Rule(keep="width height client_id staff name", blank="photo"),
    "Rated": Rule(keep="score", blank="comment"),
    "ContextSet": Rule(blank="values"),
    "Verified": Rule(keep="how until", blank="email"),
    "Lapsed": Rule(),
    "DetailOffered": Rule(keep="slot of_chat", blank="value label"),
    "DetailForgotten": Rule(keep="slot"),
    "ChatRecalled": Rule(blank="chat order"),
    "EmailAsked": Rule(keep="why", blank="text label submit"),
    "EmailLeft": Rule(blank="email text"),
    "Mailed": Rule(keep="through"),
    "Erased": Rule(keep="why"),
}
