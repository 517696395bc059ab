"""Times each feature through the window and the command line, on stores of generated messages.

Messages are English words drawn by Zipf's law. Their stored vectors are random; queries go through the real
embedder. Memory is the proportional set size (PSS) where the system has one, and else the unique set size.
Needs the starter model and the embedder: run `longthread models get` first.
"""

import json
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

import click
from feature_targets import Figures, verdicts

# Named, not imported: the model's and the embedder's processes import this module again, and would grow.
PER_STORE = {"commands": "feature_commands:commands", "window": "feature_window:tour"}
ONCE = {
    "start": "feature_commands:start",
    "replay": "feature_commands:replay",
    "documents": "feature_commands:documents",
    "planning": "feature_turns:planning",
    "turns": "feature_turns:many_turns",
    "streaming": "feature_turns:streaming",
}
NAMES = ("import", *PER_STORE, *ONCE)
NEED_STORES = {"import", "start", "planning", *PER_STORE}


def _call(job: str, *arguments: object) -> Figures:
    return resolve_name(job)(*arguments)


def apart(job: str, *arguments: object) -> Figures:
    """Runs a job in a new process, so that no job's memory or caches count for another."""
    click.echo(job, err=True)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, job, *arguments).result()


def measure(names: tuple[str, ...], sizes: list[int], folder: Path) -> Figures:
    stores = {size: folder / f"store-{size}" for size in sizes} if NEED_STORES & set(names) else {}
    jobs = {"import": "feature_commands:fill"} | {
        name: PER_STORE[name] for name in names if name in PER_STORE
    }
    figures = {
        name: {size: apart(job, store, size) for size, store in stores.items()}
        for name, job in jobs.items()
        if stores
    }
    return figures | {name: apart(ONCE[name], folder / name, stores) for name in names if name in ONCE}


def show(figures: Figures, indent: str = "") -> None:
    for name, value in figures.items():
        if isinstance(value, dict):
            click.echo(f"{indent}{name}")
            show(value, f"{indent}  ")
        else:
            click.echo(f"{indent + str(name):<44}{value:>10,.3f}")


@click.command(help=__doc__)
@click.option("--sizes", default="1000,10000,100000", show_default=True, help="Stored messages.")
@click.option("--only", type=click.Choice(NAMES), multiple=True, help="May be given several times.")
@click.option("--json", "as_json", is_flag=True)
def main(sizes: str, only: tuple[str, ...], as_json: bool) -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path.append(str(Path(__file__).parents[1]))
    with TemporaryDirectory() as folder:
        figures = measure(only or NAMES, sorted(map(int, sizes.split(","))), Path(folder))
    targets = verdicts(figures)
    if as_json:
        click.echo(json.dumps({"figures": figures, "targets": targets}, indent=2))
        return
    show(figures)
    click.echo()
    for name, verdict in targets.items():
        outcome = "met" if verdict["met"] else "MISSED"
        click.echo(f"{name:<44}{verdict['value']:>10,.2f}  {verdict['target']:<8} {outcome}")


if __name__ == "__main__":
    main()
