"""`replay`: a transcript through the real engine, with its probes checked."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

import click

from longthread.assistant.models import STARTER, with_model
from longthread.assistant.replay import Replay
from longthread.assistant.runtime import open_model
from longthread.assistant.settings import Settings
from longthread.assistant.values import Probe, Said, read_transcript
from longthread.cli import options, terminal
from longthread.cli.opening import running, warn_without_embedder
from longthread.cli.progress import Meter
from longthread.context.strategies import Search
from longthread.errors import LongthreadError


@dataclass(frozen=True)
class Outcome:
    """Its fields are the keys of a line of `--json`."""

    probe: str
    chat: str
    passed: bool
    prompt_tokens: int
    prompt: str


@click.command()
@click.argument("file", type=options.PATH)
@options.model
@options.window
@options.reply
@options.strategy
@click.option(
    "--summaries",
    type=click.Choice(["extractive", "model"]),
    default="extractive",
    show_default=True,
    help="Extractive summaries need no generation at all.",
)
@click.option("--check", is_flag=True, help="Exit with status 1 if a probe fails.")
@options.as_json
def replay(
    file: Path,
    model: str | None,
    window: int | None,
    reply: int | None,
    strategy: str | None,
    summaries: str,
    check: bool,
    as_json: bool,
) -> None:
    """Feed the transcript FILE through the engine, and say which of its probes pass.

    It uses a scratch database, the default settings and the starter model, so that results repeat.
    """
    lines = read_transcript(file)
    defaults = with_model(Settings(model_summaries=summaries == "model"), model or STARTER.name)
    outcomes = []
    for outcome in _outcomes(lines, defaults.with_policy(window=window, reply=reply, strategy=strategy)):
        outcomes.append(outcome)
        if as_json:
            terminal.show_json(asdict(outcome))
    if not outcomes:
        terminal.note(f"{file} has no probes.")
    elif not as_json:
        _show_table(outcomes)
    if check and (failed := sum(not outcome.passed for outcome in outcomes)):
        raise LongthreadError(f"{failed} of {terminal.counted(len(outcomes), 'probe')} failed.")


def _outcomes(lines: Sequence[Said | Probe], settings: Settings) -> Iterator[Outcome]:
    models = partial(open_model, vocabulary_only=not settings.model_summaries)
    with running(models) as runtime, closing(Meter("Replaying")) as meter:
        if settings.policy.parts.search is not Search.NONE:
            warn_without_embedder(settings)
            runtime.warm_embedder(settings, then=lambda: None)
        with runtime.scheduler.urgent():
            runtime.load(settings)
        for done, step in enumerate(Replay(runtime, settings).steps(lines), 1):
            meter(done, len(lines))
            if isinstance(probe := step.line, Probe) and step.prepared:
                prompt = step.prepared.prompt
                yield Outcome(probe.question, probe.chat, step.passed, len(prompt.tokens), prompt.text)


def _show_table(outcomes: Sequence[Outcome]) -> None:
    rows = (
        ("pass" if it.passed else "FAIL", it.prompt_tokens, terminal.excerpt(it.probe)) for it in outcomes
    )
    terminal.show_table(("RESULT", "TOKENS", "PROBE"), rows)
    passed = sum(outcome.passed for outcome in outcomes)
    terminal.show(f"\n{passed} of {terminal.counted(len(outcomes), 'probe')} passed.")
