"""Local, read-only tools. The user calls them as slash commands, and a capable model under a grammar."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from threading import Event

from longthread.assistant import asides
from longthread.assistant.asides import Asides
from longthread.assistant.calculator import calculate
from longthread.assistant.calendar_tool import work_with_dates
from longthread.assistant.recall import Recall
from longthread.assistant.workspace import Workspace
from longthread.context.items import Item, Kind, Ref, Role
from longthread.context.language.questions import Question, QuestionKind, classify
from longthread.context.layers import UNSTORED
from longthread.context.plan import Fate, Plan
from longthread.errors import InputError
from longthread.memory.chats import Chat
from longthread.memory.index import Topic

MOST_ROUNDS = 3
MOST_RESULTS = 5
CALL_TOKENS = 120
SHOWN_OF_A_RESULT = 200

_COMMAND = re.compile(r"/(\w+)(?:\s+(.*))?", re.DOTALL)
_TWO_NUMBERS = re.compile(r"\d[\d.,]*+\D++\d")


@dataclass(frozen=True)
class Tool:
    """An `exact` tool's result is the answer itself. The others find text for the model to answer from."""

    name: str
    description: str
    is_needed: Callable[[str, Question, Plan], bool]
    exact: bool = False


TOOLS = {
    tool.name: tool
    for tool in (
        Tool(
            "search",
            "Search earlier chats and facts",
            lambda text, asked, plan: asked.kind is QuestionKind.PAST,
        ),
        Tool("docs", "Search the documents", lambda text, asked, plan: asked.kind is QuestionKind.DOCUMENTS),
        Tool(
            "open",
            "Open a shortened message by its reference number",
            lambda text, asked, plan: any(entry.fate is Fate.SHORTENED for entry in plan.ledger),
        ),
        Tool(
            "calc",
            "Calculate, as in 17.5% of 2,340",
            lambda text, asked, plan: bool(_TWO_NUMBERS.search(text)),
            exact=True,
        ),
        Tool(
            "date",
            "Work with dates, as in today + 45 days",
            lambda text, asked, plan: asked.period is not None,
            exact=True,
        ),
    )
}


def command(text: str) -> tuple[Tool, str] | None:
    """The tool and its input. Anything else that starts with a slash, such as a path, is ordinary text."""
    match = _COMMAND.fullmatch(text.strip())
    return (TOOLS[match[1]], match[2] or "") if match and match[1] in TOOLS else None


class Tools:
    def __init__(self, workspace: Workspace, recall: Recall, asides: Asides) -> None:
        self._workspace = workspace
        self._recall = recall
        self._asides = asides

    def run(self, chat: Chat, tool: Tool, argument: str) -> list[Item]:
        """What was found is returned by reference, never copied, so deleting it leaves nothing behind."""
        match tool.name:
            case "calc":
                return [_output(tool, f"{argument} = {calculate(argument)}")]
            case "date":
                return [_output(tool, work_with_dates(argument, self._workspace.clock()))]
            case "open":
                return [self._opened(chat, argument)]
        topics = [Topic.DOCUMENTS] if tool.name == "docs" else [Topic.TALK, Topic.FACTS]
        found = self._recall.passages(
            chat.space_id, argument, classify(argument, self._workspace.clock()), topics
        )
        found = [item for item in found if not command(item.text)]
        return sorted(found, key=lambda item: -(item.score or 0))[:MOST_RESULTS] or [
            _output(tool, "Nothing found.")
        ]

    def called_by_model(self, chat: Chat, position: int, text: str, plan: Plan, stop: Event) -> list[Item]:
        """Offers the model only the tools that this turn could need, which is usually none."""
        asked = classify(text, self._workspace.clock())
        offered = [tool for tool in TOOLS.values() if tool.is_needed(text, asked, plan)]
        results: list[Item] = []
        calls: list[object] = []
        while offered and len(calls) < MOST_ROUNDS:
            call = self._asides.ask_json(
                chat, _offer(text, offered, results), _schema(offered), CALL_TOKENS, stop, position
            )
            if not call or call in calls or call["tool"] not in TOOLS:
                break
            calls.append(call)
            try:
                results += self.run(chat, TOOLS[call["tool"]], call["input"])
            except InputError as error:
                results.append(_output(TOOLS[call["tool"]], str(error)))
        return results

    def _opened(self, chat: Chat, argument: str) -> Item:
        store = self._workspace.store
        number = re.match(r"\s*#?(\d{1,12})", argument)
        ref = Ref(Kind.MESSAGE, int(number[1]) if number else 0)
        item = store.recallable([ref]).get(ref)
        if not (item and item.place and store.chats.get(item.place[0]).space_id == chat.space_id):
            raise InputError("There is no such reference in this space. Give its number, as in: /open 12")
        return replace(item, score=1.0)


def _output(tool: Tool, text: str) -> Item:
    return Item(Ref(Kind.INSTRUCTION, UNSTORED), Role.TOOL, text, author=tool.name)


def _offer(question: str, tools: Sequence[Tool], results: Sequence[Item]) -> str:
    return asides.TOOLS.format(
        question=question,
        tools="\n".join(f"{tool.name}: {tool.description}" for tool in tools),
        results="".join(
            f"Result so far: {' '.join(item.text[:SHOWN_OF_A_RESULT].split())}\n" for item in results
        ),
    )


def _schema(tools: Sequence[Tool]) -> dict[str, object]:
    properties = {"tool": {"enum": ["none", *(tool.name for tool in tools)]}, "input": {"type": "string"}}
    return {"type": "object", "properties": properties, "required": list(properties)}
