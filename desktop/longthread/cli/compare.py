"""`compare`: the lab on the command line."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event

import click

from longthread.assistant.lab import (
    LAB_WINDOW,
    Conversation,
    Lab,
    Run,
    caveats,
    find_conversation,
    save_report,
)
from longthread.assistant.models import with_model
from longthread.assistant.settings import Settings, load_settings
from longthread.cli import options, terminal
from longthread.cli.opening import running
from longthread.cli.progress import Meter
from longthread.context.strategies import STRATEGIES
from longthread.paths import data_folder


@click.command()
@click.argument("source", metavar="FILE|SCENARIO")
@click.option(
    "--strategy",
    "strategies",
    type=click.Choice(list(STRATEGIES)),
    multiple=True,
    help="Give it once for each strategy.  [default: all]",
)
@click.option(
    "--window", type=int, metavar="N", default=LAB_WINDOW, show_default=True, help="Tokens in the window."
)
@options.reply
@options.model
@click.option("--answers", is_flag=True, help="Have the model answer each probe under each strategy.")
@click.option("--html", type=options.PATH, metavar="OUT", help="Also write a report to this file.")
@options.as_json
def compare(
    source: str,
    strategies: Sequence[str],
    window: int,
    reply: int | None,
    model: str | None,
    answers: bool,
    html: Path | None,
    as_json: bool,
) -> None:
    """Run a transcript or a built-in scenario through several strategies, and score them.

    The scenarios are trip, support, project and tool-output; add .zh for Chinese, as in trip.zh.
    Your chats and memory are neither read nor changed.
    """
    conversation = find_conversation(source)
    if html and html.exists() and Path(source).exists() and html.samefile(source):
        raise click.UsageError("The report would overwrite the transcript.")
    saved = load_settings(data_folder())
    settings = with_model(saved, model) if model else saved
    settings = replace(settings, policy=replace(settings.policy, window=window, reply=reply))
    with running() as runtime, closing(Lab(runtime)) as lab:
        runs = [
            _run(lab, conversation, settings.with_policy(strategy=strategy), answers)
            for strategy in dict.fromkeys(strategies or STRATEGIES)
        ]
    terminal.note("\n".join(caveats(runs)))
    try:
        (_show_json if as_json else _show_tables)(conversation, runs)
    finally:  # A closed pipe must not cost the report, nor a bad path the tables.
        if html:
            save_report(html, conversation, runs)


def _run(lab: Lab, conversation: Conversation, settings: Settings, answers: bool) -> Run:
    strategy, never = settings.policy.strategy, Event()
    with closing(Meter(f"Running {strategy}")) as meter:
        run = lab.run(conversation, settings, never, meter)
    with closing(Meter(f"Answering for {strategy}")) as meter:
        for done, turn in enumerate(conversation.probes if answers else ()):
            meter(done, len(conversation.probes))
            run = lab.answer(run, turn, settings, never)
    return run


def _show_tables(conversation: Conversation, runs: Sequence[Run]) -> None:
    probes = conversation.probes
    terminal.show_table(
        ("STRATEGY", "PROBES PASSED", "PROMPT TOKENS A TURN", "READ ANEW A TURN"),
        ((run.strategy, f"{run.passed} of {len(probes)}", run.mean_tokens, run.mean_anew) for run in runs),
    )
    for turn, probe in probes.items():
        terminal.show(f"\nTurn {turn + 1}: {terminal.excerpt(probe.question)}")
        for run in runs:
            answer = terminal.one_line(run.answers.get(turn, ""))
            verdict = "pass" if run.outcomes[turn].passed else "FAIL"
            terminal.show(f"  {verdict}  {run.strategy:{max(map(len, STRATEGIES))}}  {answer}".rstrip())


def _show_json(conversation: Conversation, runs: Sequence[Run]) -> None:
    plan = runs[0].outcomes[0].plan
    terminal.show_json(
        {
            "title": conversation.title,
            "turns": len(conversation.turns),
            "window": plan.window,
            "reply": plan.reply,
            "counted_by": runs[0].counter,
            "strategies": [_record(conversation, run) for run in runs],
        }
    )


def _record(conversation: Conversation, run: Run) -> dict[str, object]:
    return {
        "strategy": run.strategy,
        "words_only": run.words_only,
        "passed": run.passed,
        "mean_prompt_tokens": run.mean_tokens,
        "mean_tokens_anew": run.mean_anew,
        "probes": [
            {
                "probe": probe.question,
                "turn": turn + 1,
                "passed": run.outcomes[turn].passed,
                "prompt_tokens": run.outcomes[turn].tokens,
                "prompt": run.outcomes[turn].prompt,
                "answer": run.answers.get(turn),
            }
            for turn, probe in conversation.probes.items()
        ],
    }
