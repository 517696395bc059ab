"""A comparison of strategies as one HTML file that runs no script and loads nothing."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from longthread.context.plan import Fate, Layer
from longthread.context.strategies import STRATEGIES
from longthread.errors import StorageError
from longthread.exchange.comparison import Conversation, Run

TEMPLATE = Path(__file__).with_suffix(".html")


def caveats(runs: Sequence[Run]) -> list[str]:
    """What a reader of the figures should know."""
    counter = runs[0].counter
    notes = [
        f"Tokens were counted by {counter}." if counter else "Token counts are estimates: no model was found."
    ]
    if any(run.words_only for run in runs):
        notes.append("There was no embedder, so search was by words only and retrieval found nothing.")
    return notes


def write_report(conversation: Conversation, runs: Sequence[Run]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(shapes=_shapes, number="{:,}".format)
    return environment.from_string(TEMPLATE.read_text("utf-8")).render(
        conversation=conversation,
        runs=runs,
        plan=runs[0].outcomes[0].plan,
        caveats=caveats(runs),
        strategies=STRATEGIES,
        fates=Fate,
        layers=Layer,
    )


def save_report(path: Path, conversation: Conversation, runs: Sequence[Run]) -> None:
    page = write_report(conversation, runs)
    try:
        path.write_text(page, "utf-8", errors="replace")
    except OSError as error:
        raise StorageError(f"The report cannot be saved as {path}: {error.strerror}.") from error


def _shapes(run: Run) -> list[tuple[Fate, str]]:
    """SVG paths in the order of painting, with one unit for a turn across and for a message down."""
    cells = sorted(
        (depth, stretch.fate, f"M{turn} {stretch.start}h1V{stretch.stop}h-1z")
        for turn, outcome in enumerate(run.outcomes)
        for depth, stretch in enumerate(outcome.stretches)
    )
    return [(fate, "".join(cell[2] for cell in same)) for fate, same in groupby(cells, lambda cell: cell[1])]
