"""Precision and recall of the rules that find facts, on a set of model-labelled messages.

A message counts as found when it gives any statement. The default set is held out: to keep its figures
meaningful, study errors on a set of your own.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import click

from longthread.context.language.statements import statements

HELD_OUT = Path(__file__).parent / "data" / "facts.jsonl"


@dataclass(frozen=True)
class Outcome:
    text: str
    language: str
    is_fact: bool
    found: bool


def outcomes(path: Path) -> list[Outcome]:
    rows = (json.loads(line) for line in path.read_bytes().splitlines() if line.strip())
    return [
        Outcome(row["text"], row["language"], row["fact"] is not None, bool(statements(row["text"])))
        for row in rows
    ]


def figures(group: list[Outcome]) -> dict[str, float | None]:
    facts, found = sum(each.is_fact for each in group), sum(each.found for each in group)
    right = sum(each.is_fact and each.found for each in group)
    return {
        "messages": len(group),
        "facts": facts,
        "found": found,
        "right": right,
        "precision": right / found if found else None,
        "recall": right / facts if facts else None,
    }


def by_language(results: list[Outcome]) -> dict[str, dict[str, float | None]]:
    languages = sorted({each.language for each in results})
    groups = {language: [each for each in results if each.language == language] for language in languages}
    return {name: figures(group) for name, group in {"all": results, **groups}.items()}


def _share(row: dict[str, float | None], name: str, whole: str) -> str:
    return f"{name} {row[name]:6.1%} ({row['right']}/{row[whole]})" if row[whole] else f"{name} n/a"


@click.command(help=__doc__)
@click.argument("path", default=HELD_OUT, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@click.option("--errors", is_flag=True, help="List the messages read wrongly, on stderr.")
def main(path: Path, as_json: bool, errors: bool) -> None:
    results = outcomes(path)
    for each in results:
        if errors and each.found != each.is_fact:
            click.echo(f"{'missed' if each.is_fact else 'false'}: {each.text!r}", err=True)
    table = by_language(results)
    if as_json:
        click.echo(json.dumps(table))
        return
    for name, row in table.items():
        click.echo(f"{name:4}{_share(row, 'precision', 'found')}  {_share(row, 'recall', 'facts')}")


if __name__ == "__main__":
    main()
