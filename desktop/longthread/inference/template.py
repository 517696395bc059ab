"""A model's chat template. It is given placeholders, so it never sees or changes what anyone wrote."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any, NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from longthread.context.items import Role, Turn
from longthread.errors import ModelError

CHATML = (
    "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content }}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)
FRAMES_KEPT = 256

_PLACEHOLDER = re.compile(r"@@turn(\d+)@@")
_TRAINING_TAG = re.compile(r"({%-?\s*(?:end)?)generation(?=\s*-?%})")
_SAMPLE = (Role.SYSTEM, Role.USER, Role.ASSISTANT, Role.USER)


class ChatTemplate:
    """Raises `ModelError` if `source` cannot render a plain conversation."""

    def __init__(self, source: str, *, bos: str = "", eos: str = "") -> None:
        self._variables = {"bos_token": bos, "eos_token": eos, "raise_exception": _refuse}
        # One date for the whole run: a prefix that changed at midnight would empty the cache.
        self._variables["strftime_now"] = datetime.now().strftime
        try:
            # The tag marks replies for training; a `with` block renders the same.
            self._template = _environment().from_string(_TRAINING_TAG.sub(r"\1with", source))
        except TemplateError as error:
            raise ModelError(f"The model's chat template cannot be read: {error}") from error
        self._cached_frame = lru_cache(FRAMES_KEPT)(self._frame)
        self._folds_system = False
        try:
            self._frame(_SAMPLE, False, True)
        except ModelError:
            self._folds_system = True
        self.can_switch_reasoning = self._frame(_SAMPLE, True, True) != self._frame(_SAMPLE, False, True)

    def frame(self, turns: Sequence[Turn], *, reasoning: bool, reply: bool) -> tuple[str, ...]:
        """The text before, between and after the turns' contents. See `Model.render`."""
        return self._cached_frame(tuple(turn.role for turn in turns), reasoning, reply)

    def _frame(self, roles: tuple[Role, ...], reasoning: bool, reply: bool) -> tuple[str, ...]:
        # Many templates refuse a conversation with no user turn, even if only its start is wanted.
        whole = roles if reply or Role.USER in roles else (*roles, Role.USER)
        parts = _PLACEHOLDER.split(self._render(whole, reasoning, reply))
        if parts[1::2] != [str(index) for index in range(len(whole))]:
            raise ModelError("The model's chat template drops, repeats or reorders messages.")
        return tuple(parts[::2]) if reply else (*parts[::2][: len(roles)], "")

    def _render(self, roles: tuple[Role, ...], reasoning: bool, reply: bool) -> str:
        messages = [{"role": str(role), "content": f"@@turn{index}@@"} for index, role in enumerate(roles)]
        if self._folds_system and roles[:2] == (Role.SYSTEM, Role.USER):
            system = messages.pop(0)
            messages[0]["content"] = f"{system['content']}\n\n{messages[0]['content']}"
        try:
            return self._template.render(
                self._variables, messages=messages, add_generation_prompt=reply, enable_thinking=reasoning
            )
        except Exception as error:  # a template is a program from elsewhere, and may raise anything
            raise ModelError(f"The model's chat template refused the conversation: {error}") from error


def fill(frame: Sequence[str], turns: Sequence[Turn]) -> str:
    """The prompt's text."""
    return "".join(text + turn.content for text, turn in zip(frame, turns, strict=False)) + frame[-1]


def _environment() -> ImmutableSandboxedEnvironment:
    """The settings that templates on Hugging Face are written for."""
    environment = ImmutableSandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
    )
    environment.filters["tojson"] = _to_json
    return environment


def _to_json(value: object, **options: Any) -> str:
    return json.dumps(value, **{"ensure_ascii": False, **options})


def _refuse(reason: str) -> NoReturn:
    raise TemplateError(reason)
