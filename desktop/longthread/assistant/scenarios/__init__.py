"""The lab's built-in conversations: invented transcripts with probes, each in English and Chinese."""

from dataclasses import dataclass
from pathlib import Path

_TITLES = {
    "trip": {"en": "A trip: an early allergy and a changing budget", "zh": "旅行：开头的忌口，变动的预算"},
    "support": {"en": "Customer support: an order number", "zh": "客服：一个订单号"},
    "project": {"en": "A project: decisions buried in the middle", "zh": "项目：埋在中间的决定"},
    "tool-output": {"en": "A long tool output", "zh": "很长的工具输出"},
}


@dataclass(frozen=True)
class Scenario:
    """`language` is "en" or "zh", and the title is in that language."""

    name: str
    language: str
    title: str
    path: Path


def scenarios() -> list[Scenario]:
    folder = Path(__file__).parent
    return [
        Scenario(name, language, title, folder / f"{name}.{language}.jsonl")
        for name, titles in _TITLES.items()
        for language, title in titles.items()
    ]
