"""What the feature benchmark aims at. A figure with no unit in its name is in seconds."""

import operator
from collections.abc import Iterator
from typing import Any

Figures = dict[Any, Any]

LINEAR = 1.5
"""Growth counts as linear while a message costs at most this many times as much in the larger input."""

FLAT = 1.05
_COMPARISONS = {"<=": operator.le, ">=": operator.ge}


def verdicts(figures: Figures) -> Figures:
    return {
        name: {"value": value, "target": f"{sign} {bound}", "met": bool(_COMPARISONS[sign](value, bound))}
        for name, value, sign, bound in _targets(figures)
    }


def _targets(figures: Figures) -> Iterator[tuple[str, float, str, float]]:
    if speeds := figures.get("streaming"):
        yield (
            "streaming_vs_bare",
            speeds["window_tokens_a_second"] / speeds["bare_tokens_a_second"],
            ">=",
            0.95,
        )
    if start := figures.get("start"):
        yield "start_vs_empty_window", start["window"] / start["empty_window"], "<=", 3
    if commands := figures.get("commands"):
        yield (
            "commands_importing_torch_or_qt",
            sum(each["heavy_count"] for each in commands.values()),
            "<=",
            0,
        )
    if planning := figures.get("planning"):
        yield "planning_largest_vs_smallest", _growth(planning, "median", -len(planning)), "<=", 3
    if tours := figures.get("window"):
        largest = tours[max(tours)]
        took = largest["took"]
        yield "opening_long_vs_short_chat", took["open_long"] / took["open_short"], "<=", 2
        yield "scrolling_long_vs_short_chat", took["scroll_long"] / took["scroll_short"], "<=", 2
        yield "longest_hold_ms", max(max(tour["held_ms"].values()) for tour in tours.values()), "<=", 50
        yield "memory_gb", largest["memory_mb"]["ours"] / 1000, "<=", 1.3
    for name in ("import", "replay"):
        # Against the next largest, since starting the command is most of what the smallest costs.
        if len(figures.get(name, ())) > 1:
            yield f"{name}_cost_of_a_message_growth", _growth(figures[name], "ms_a_message", -2), "<=", LINEAR
    if turns := figures.get("turns"):
        yield "database_kb_a_turn", turns["database_kb_a_turn"], "<=", 10
        yield "memory_after_vs_before_turns", turns["memory_after_mb"] / turns["memory_before_mb"], "<=", FLAT


def _growth(by_size: Figures, figure: str, against: int) -> float:
    sizes = sorted(by_size)
    return by_size[sizes[-1]][figure] / by_size[sizes[against]][figure]
