"""The user's settings, and a chat's own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from longthread.assistant.looks import FONT_SIZES
from longthread.context.policy import Policy
from longthread.errors import InputError, StorageError
from longthread.inference.catalogue import DEFAULT_EMBEDDER
from longthread.inference.model import Sampling
from longthread.paths import SETTINGS_FILE


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Settings:
    """`model` is a catalogue name or a path.

    `model_facts` and `model_tools` of None mean: only with a catalogue model that is known to manage it.
    """

    model: str | None = None
    policy: Policy = field(default_factory=Policy)
    sampling: Sampling = field(default_factory=Sampling)
    system_prompt: str = "You are a helpful assistant. Reply in the user's language."
    reasoning: bool = False
    read_ahead: bool = True
    model_summaries: bool = True
    model_facts: bool | None = None
    model_tools: bool | None = None
    embedder: str = DEFAULT_EMBEDDER
    threads: Annotated[int, Field(ge=1)] | None = None
    gpu: bool = True
    cache_megabytes: Annotated[int, Field(ge=0)] = 2048
    theme: Literal["system", "light", "dark"] = "system"
    language: Literal["system", "en", "zh"] = "system"
    font_size: Annotated[int, Field(ge=FONT_SIZES[0], le=FONT_SIZES[-1])] | None = None

    def with_policy(self, **changes: Any) -> "Settings":
        """Changes of None are left out, as options that were not given."""
        given = {name: value for name, value in changes.items() if value is not None}
        return replace(self, policy=replace(self.policy, **given))


@dataclass(frozen=True)
class ChatOptions:
    """What one chat does differently. None follows the settings."""

    strategy: str | None = None
    system_prompt: str | None = None
    sampling: Sampling | None = None
    reasoning: bool | None = None

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "ChatOptions":
        sampling = stored.get("sampling")
        return replace(ChatOptions(**stored), sampling=sampling and Sampling(**sampling))

    def over(self, settings: Settings) -> Settings:
        own = {name: value for name, value in vars(self).items() if value is not None and name != "strategy"}
        return replace(settings.with_policy(strategy=self.strategy), **own)


def parse_settings(data: bytes) -> Settings:
    """Raises InputError with the cause alone; the caller says where they came from."""
    try:
        return TypeAdapter(Settings).validate_json(data.decode(json.detect_encoding(data)))
    except UnicodeError as error:
        raise InputError("the file is not saved as UTF-8") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))) from error


def dump_settings(settings: Settings) -> bytes:
    """Only what differs from the defaults, so that better defaults reach everyone."""
    return TypeAdapter(Settings).dump_json(settings, indent=2, exclude_defaults=True)


def load_settings(folder: Path) -> Settings:
    """A damaged file is refused and left as it is."""
    path = folder / SETTINGS_FILE
    try:
        return parse_settings(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, InputError) as error:
        raise InputError(
            f"The settings in {path} cannot be used ({str(error).rstrip('.')}).\nMend the file, or delete it."
        ) from error


def save_settings(folder: Path, settings: Settings) -> None:
    partial = folder / f"{SETTINGS_FILE}.partial"
    try:
        partial.touch(mode=0o600)
        partial.write_bytes(dump_settings(settings))
        partial.replace(folder / SETTINGS_FILE)
    except OSError as error:
        raise StorageError(f"The settings cannot be saved in {folder}: {error.strerror}.") from error
