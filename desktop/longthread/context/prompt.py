"""The wording of a prompt: from a plan to the turns that the chat template receives.

Stored plans are shown through this same code, so a change of wording changes what old replies claim to
have been told. A test holds it to the prompts in the released formats' fixtures.
"""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from longthread.context.items import Item, Kind, Role, Turn
from longthread.context.plan import Entry, Layer, Plan, Reason

HEADINGS = {
    Layer.STATE: "Keep in mind, as quoted from earlier:",
    Layer.SUMMARIES: "Summary of the conversation so far:",
}
QUESTION_HEADING = "The user's message:"
SKIPPED = "… "
OPENER = "(The conversation continues.)"
# Not strftime's, which follow the locale.
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LONGEST_AUTHOR = 120


def preface(now: datetime) -> str:
    today = f"{_DAYS[now.weekday()]}, {_MONTHS[now.month - 1]} {now.day}, {now.year}"
    return f"Reference notes, not the user speaking. Today is {today}."


def turns(plan: Plan) -> list[Turn]:
    """An optional system turn, then user and assistant in strict alternation, ending with the user."""
    question = plan.sent(Layer.QUESTION)[0].item
    system = [_block(plan.sent(layer), plan.time) for layer in (Layer.SYSTEM, *HEADINGS)]
    recalled = plan.sent(Layer.RECALLED)
    if plan.recall_first:
        # A correction must still come after the recent turn that it corrects.
        system.append(
            _block([entry for entry in recalled if entry.reason is not Reason.CORRECTION], plan.time)
        )
        recalled = [entry for entry in recalled if entry.reason is Reason.CORRECTION]
    asked = line(question, Layer.QUESTION)
    if recalled:
        asked = f"{_block(recalled, plan.time)}\n\n{QUESTION_HEADING}\n{asked}"
    said = [
        Turn(Role.ASSISTANT if item.role is Role.ASSISTANT else Role.USER, line(item, Layer.RECENT))
        for item in (entry.item for entry in plan.sent(Layer.RECENT))
    ]
    opening = [Turn(Role.SYSTEM, "\n\n".join(filter(None, system)))] if any(system) else []
    return opening + _alternating([*said, Turn(Role.USER, asked)])


def line(item: Item, layer: Layer, now: datetime | None = None, before: Item | None = None) -> str:
    """The item as it stands in this layer. Its date is left out when `before` has just given it."""
    if layer in (Layer.RECENT, Layer.QUESTION):
        return _spoken(item)
    if layer is Layer.SUMMARIES or (item.ref.kind is Kind.INSTRUCTION and item.role is Role.SYSTEM):
        return item.text
    date = _date(item.time, now)
    if before and same_day(item, before):
        date = "" if follows(item, before) else SKIPPED
    return f"{date}{source(item)}: {_indented(item.text)}"


def same_day(item: Item, other: Item) -> bool:
    """Whether both are from one day of one chat, or from one document."""
    return item.place is not None and item.day == other.day


def follows(item: Item, before: Item) -> bool:
    return bool(item.place and before.place and item.place[1] == before.place[1] + 1)


def source(item: Item) -> str:
    """Who or what the item comes from, on one line."""
    author = " ".join(item.author.split())[:_LONGEST_AUTHOR]
    if item.ref.kind is Kind.SECTION:
        return f"Document {author}"
    if item.ref.kind is Kind.SUMMARY:
        return "summary"
    if item.role is Role.TOOL:
        return f"Tool output ({author})" if author else "Tool output"
    return author or item.role.value


def _spoken(item: Item) -> str:
    text = item.text
    if len(item.parts) > 1 and item.ref.id and item.role is not Role.ASSISTANT:
        text += f"\n(Shortened. The whole text is reference #{item.ref.id}.)"
    if item.role in (Role.TOOL, Role.SYSTEM):
        return f"{source(item)}: {_indented(text)}"
    return f"{source(item)}: {text}" if item.author else text


def _block(entries: Sequence[Entry], now: datetime | None) -> str:
    if not entries:
        return ""
    layer = entries[0].layer
    heading = [HEADINGS[layer]] if layer in HEADINGS else []
    # Only the recalled block may depend on today: the others are part of the cached prefix.
    now = now if layer is Layer.RECALLED else None
    items = [entry.item for entry in entries]
    return "\n".join(
        heading + [line(item, layer, now, before) for before, item in pairwise([None, *items]) if item]
    )


def _date(time: datetime | None, now: datetime | None) -> str:
    if time is None:
        return ""
    year = "" if now and now.year == time.year else f" {time.year}"
    return f"{_MONTHS[time.month - 1]} {time.day}{year} "


def _indented(text: str) -> str:
    """Only a label starts a line, so no text can pass itself off as another source."""
    return "\n  ".join(text.splitlines())


def _alternating(said: Sequence[Turn]) -> list[Turn]:
    merged = [Turn(Role.USER, OPENER)] if said[0].role is Role.ASSISTANT else []
    for turn in said:
        if merged and merged[-1].role is turn.role:
            merged[-1] = Turn(turn.role, f"{merged[-1].content}\n\n{turn.content}")
        else:
            merged.append(turn)
    return merged
