"""The engine: layers, a policy and a token counter in; a plan out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from longthread.context.history import newest_that_fit, whole_history, within
from longthread.context.items import Count, Item, Turn
from longthread.context.layers import Layers, instruction
from longthread.context.packing import Packer
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.context.policy import Policy
from longthread.context.prompt import HEADINGS, QUESTION_HEADING, preface, turns
from longthread.context.sizing import TURN_OVERHEAD, Scale, total
from longthread.context.squeeze import squeezed
from longthread.context.staleness import corrections_needed
from longthread.context.strategies import Search
from longthread.errors import InputError

Measure = Callable[[Sequence[Turn]], int]
"""Counts the tokens of the turns as the chat template renders them."""

LARGEST_SYSTEM = 0.6
"""The part of the input beyond which instructions leave no room for a conversation."""

USUAL_SYSTEM = 0.15
"""What the instructions leave of this part of the input, the state may use."""

SMALLEST_STATE = 200
SYSTEM_AND_STATE = 0.45
"""A small window's share would not hold the vital few, so the state may have that many tokens while it and
the instructions stay within this part of the input."""

SHORTEST_PIN = 48

SMALLEST_RECALL = 0.12
"""Recall is offered this part of the input even in a full window; the emergency steps then make room."""


def make_plan(layers: Layers, policy: Policy, count: Count, measure: Measure) -> Plan:
    """A plan whose rendered prompt, as `measure` counts it, leaves the reply its room."""
    scale = Scale(cache(count), layers.now)
    pins = {item.ref for item, reason in layers.state if reason is Reason.PINNED}
    layers = replace(layers, older=tuple(item for item in layers.older if item.ref not in pins))
    plan = _fitted(without_recent_pins(layers), policy, scale, measure)
    if any(
        entry.item.ref in pins and not entry.fate.sent for entry in plan.ledger if entry.layer is Layer.RECENT
    ):
        history = tuple(item for item in layers.history if item.ref not in pins)
        return _fitted(replace(layers, history=history), policy, scale, measure)
    return plan


def without_recent_pins(layers: Layers) -> Layers:
    """A pinned message stays where it is for as long as it is recent, so pinning leaves the cache alone."""
    recent = {item.ref for item in layers.history}
    return replace(layers, state=tuple(entry for entry in layers.state if entry[0].ref not in recent))


def _fitted(layers: Layers, policy: Policy, scale: Scale, measure: Measure) -> Plan:
    room = policy.input - TURN_OVERHEAD
    while room > 0:
        plan = _plan_within(room, layers, policy, scale)
        excess = measure(turns(plan)) - policy.limit
        if excess <= 0:
            return plan
        room -= min(excess, room // 2 + 1)
    raise InputError(
        "The window is too small for this model's template. Raise it, or reserve less for the reply."
    )


def prefix(layers: Layers, policy: Policy, scale: Scale) -> list[Entry]:
    """The system, state and summary layers. They do not depend on the question."""
    system = [scale.entry(instruction(layers.instructions), Layer.SYSTEM, Reason.INSTRUCTIONS)]
    system = system if layers.instructions.strip() else []
    if total(system) > policy.share(LARGEST_SYSTEM):
        raise InputError(
            f"The system prompt takes {total(system)} tokens, too many for a window of {policy.window}. "
            "Shorten it or raise the window."
        )
    state_room = max(
        policy.share(policy.shares.state) + max(0, policy.share(USUAL_SYSTEM) - total(system)),
        min(SMALLEST_STATE, policy.share(SYSTEM_AND_STATE) - total(system)),
    )
    summaries = [scale.entry(item, Layer.SUMMARIES, Reason.SUMMARY) for item in layers.summaries if item.text]
    return (
        system
        + _state(layers, state_room, scale)
        + within(summaries[::-1], policy.share(policy.shares.summaries))[::-1]
    )


def _state(layers: Layers, room: int, scale: Scale) -> list[Entry]:
    """Pins come first, but long ones are shortened so that they leave the facts up to half the room."""
    entries = [scale.entry(item, Layer.STATE, reason) for item, reason in layers.state if item.text]
    pins = [at for at, entry in enumerate(entries) if entry.reason is Reason.PINNED]
    left = max(room // 2, room - total(entry for entry in entries if entry.reason is not Reason.PINNED))
    for done, at in enumerate(sorted(pins, key=lambda at: entries[at].tokens)):
        share = max(SHORTEST_PIN, left // (len(pins) - done))
        if entries[at].tokens > share:
            entries[at] = scale.shortened(entries[at], share, Reason.BY_REFERENCE)
        left -= entries[at].tokens
    return within(entries, room)


def _plan_within(room: int, layers: Layers, policy: Policy, scale: Scale) -> Plan:
    fixed = prefix(layers, policy, scale)
    room -= sum(scale.count(text) + 2 for layer, text in HEADINGS.items() if _sent(fixed, layer))
    question = scale.entry(layers.question, Layer.QUESTION, Reason.QUESTION)
    free = room - total(fixed) - question.tokens
    if policy.parts.summarizes:
        recent = whole_history(layers, policy, scale)
    else:
        kept_for_recall = min(layers.found.room, _recall_cost(layers, scale))
        recent = newest_that_fit(layers, policy, scale, free - kept_for_recall)
    recall_room = min(layers.found.room, max(free - total(recent), policy.share(SMALLEST_RECALL)))
    # A question that cannot go in whole may have its own middle recalled.
    present = _sent(fixed + recent) + ([layers.question] if free >= 0 else [])
    overdue = corrections_needed(_sent(fixed + recent), layers.corrections)
    recalled = _recall(layers, overdue, Packer(scale, policy, recall_room, question.tokens, present))
    recalled = _with_preface(recalled, layers, scale)
    ledger = squeezed([*_one_fate_each(fixed + recent, recalled), question], room, scale)
    searches = policy.parts.search is not Search.NONE
    return Plan(
        strategy=policy.strategy,
        window=policy.window,
        reply=policy.reserve,
        budgets={
            Layer.SYSTEM: policy.share(USUAL_SYSTEM),
            Layer.STATE: policy.share(policy.shares.state),
            Layer.SUMMARIES: policy.share(policy.shares.summaries) if policy.parts.summarizes else 0,
            Layer.RECENT: policy.recent_budget(total(fixed)),
            Layer.RECALLED: recall_room if searches else 0,
            Layer.QUESTION: question.tokens,
        },
        ledger=tuple(_corrected(ledger, layers, policy, scale)),
        time=layers.now,
        earlier=layers.earlier,
        earlier_fate=Fate.SUMMARIZED if layers.summaries else Fate.DROPPED,
        recall_first=policy.recall_first,
    )


def _recall(layers: Layers, overdue: Sequence[Item], packer: Packer) -> list[Entry]:
    """What any question needs, so that it can be read in idle time, then the search results that fit.

    That is the corrections `overdue` for the layers above, and the additions that the prompt lacks.
    """
    said = "\n".join(item.text for item in (*packer.present, *overdue) if item is not layers.question)
    additions = [
        packer.scale.entry(item, Layer.RECALLED, reason, Fate.RECALLED)
        for item, reason in (*((item, Reason.CORRECTION) for item in overdue), *layers.additions)
        if reason is Reason.CORRECTION or item.text not in said
    ]
    room = packer.room - total(additions) - _preface(layers, packer.scale).tokens
    packer = replace(packer, room=room, present=[*packer.present, *_sent(additions)])
    return additions + packer.pack(layers.found.passages, layers.found.read)


def _recall_cost(layers: Layers, scale: Scale) -> int:
    passages = sum(scale.cost(item, Layer.RECALLED) for item in layers.found.passages)
    return passages and passages + _preface(layers, scale).tokens


def _preface(layers: Layers, scale: Scale) -> Entry:
    entry = scale.entry(instruction(preface(layers.now)), Layer.RECALLED, Reason.PREFACE)
    return replace(entry, tokens=entry.tokens + scale.count(QUESTION_HEADING) + 2)


def _with_preface(recalled: list[Entry], layers: Layers, scale: Scale) -> list[Entry]:
    return [_preface(layers, scale), *recalled] if layers.dated or _sent(recalled) else recalled


def _one_fate_each(stable: list[Entry], recalled: list[Entry]) -> list[Entry]:
    """What fell out of its layer and was found again has one entry, for the better fate."""
    back = {entry.item.ref for entry in recalled if entry.fate.sent and entry.item.ref.id}
    stable = [entry for entry in stable if entry.fate.sent or entry.item.ref not in back]
    listed = {entry.item.ref for entry in stable}
    return stable + [entry for entry in recalled if entry.fate.sent or entry.item.ref not in listed]


def _corrected(ledger: list[Entry], layers: Layers, policy: Policy, scale: Scale) -> list[Entry]:
    """Those still needed come last and are never cut: if they overflow, the rest is planned smaller."""
    *before, question = ledger
    in_order = sorted(before, key=lambda entry: policy.recall_first and entry.layer is Layer.RECENT)
    needed = corrections_needed(_sent(in_order), layers.corrections)
    if not needed:
        return ledger
    corrections = [scale.entry(item, Layer.RECALLED, Reason.CORRECTION, Fate.RECALLED) for item in needed]
    moved = {item.ref for item in needed}
    before = [
        entry for entry in before if not (entry.reason is Reason.CORRECTION and entry.item.ref in moved)
    ]
    if not _sent(before, Layer.RECALLED):
        before = [entry for entry in before if entry.reason is not Reason.PREFACE] + [_preface(layers, scale)]
    return [*before, *corrections, question]


def _sent(entries: Sequence[Entry], layer: Layer | None = None) -> list[Item]:
    return [entry.item for entry in entries if entry.fate.sent and layer in (None, entry.layer)]
