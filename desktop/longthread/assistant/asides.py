"""Small jobs for the model between replies. It only proposes: each result is checked before it is used."""

import json
from dataclasses import replace
from threading import Event
from typing import Any

from longthread.assistant.planner import Planner
from longthread.assistant.scheduler import give_way
from longthread.assistant.workspace import Workspace
from longthread.context.items import Ending
from longthread.errors import ModelError
from longthread.inference.model import Prompt, Sampling
from longthread.memory.chats import Chat

SUMMARY = (
    'Summarize our conversation from "{first}" to "{last}" in at most {words} words, in its language. '
    "Keep preferences, prohibitions, decisions, to-dos, open questions, names, numbers and dates. "
    "Leave out greetings. Write only the summary."
)
NOTES = (
    "{text}\n\nSummarize the text above in at most {words} words, in its language. "
    "Keep its names, numbers and dates. Write only the summary."
)
TITLE = "Give our conversation a title of at most six words, in its language. Write only the title."
FACTS = (
    "From my last message, copy word for word each sentence that states a lasting fact about me: who I am "
    '("identity"), what I like or avoid ("preference"), or something settled ("confirmed"). '
    "Copy nothing else. Answer in JSON, with an empty list if there is none."
)
TOOLS = (
    "{question}\n\n(Before you answer, you may call one of these tools.\n{tools}\n{results}"
    'Answer in JSON with the tool and its input, or with the tool "none".)'
)

WORDS_PER_TOKEN = 0.6
_PLAIN = Sampling(temperature=0.0)


class Asides:
    """An answer is empty if the model failed, ran on, or could not be shown the whole chat."""

    def __init__(self, workspace: Workspace, planner: Planner) -> None:
        self._workspace = workspace
        self._planner = planner

    def ask(
        self,
        chat: Chat,
        instruction: str,
        limit: int,
        stop: Event,
        schema: str | None = None,
        position: int | None = None,
    ) -> str:
        """The instruction follows the chat's cached prefix, which stays as it is."""
        prepared = self._planner.for_aside(chat, instruction, position)
        return "" if prepared.plan.squeezed else self.complete(prepared.prompt, limit, stop, schema)

    def ask_json(
        self,
        chat: Chat,
        instruction: str,
        schema: dict[str, Any],
        limit: int,
        stop: Event,
        position: int | None = None,
    ) -> Any:
        """None where `ask` would be empty."""
        try:
            return json.loads(self.ask(chat, instruction, limit, stop, json.dumps(schema), position))
        except ValueError:
            return None

    def complete(self, prompt: Prompt, limit: int, stop: Event, schema: str | None = None) -> str:
        limit = min(limit, self._workspace.settings.policy.window - len(prompt.tokens))
        # A penalty on repeats would keep the model from quoting.
        sampling = replace(_PLAIN, repeat_penalty=1.0) if schema else _PLAIN
        try:
            completion = self._workspace.runtime.model.generate(prompt, limit, sampling, stop, schema=schema)
        except ModelError:
            return ""
        give_way(stop)
        return completion.text.strip() if completion.ending is Ending.FINISHED else ""
