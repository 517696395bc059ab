"""How many corrections take effect, and how many true facts outlast a look-alike.

Each model-labelled pair of messages is learned in a space of its own. The rules were written against the
pairs marked `studied`. Those marked `fresh` were written after the rules.
"""

import json
from collections import defaultdict
from contextlib import closing
from datetime import datetime
from pathlib import Path

import click

from longthread.assistant.assistant import Assistant
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.items import Role

PAIRS = Path(__file__).parent / "data" / "corrections.jsonl"


def is_right(assistant, space, pair):
    chat = assistant.chat_named("pair", space)
    stands = []
    for text in (pair["earlier"], pair["later"]):
        assistant.store.messages.add(chat.id, Role.USER, text, datetime.now())
        assistant.learner.catch_up(chat.id)
        stands.append(pair["earlier"] in [fact.text for fact in assistant.store.facts.current(chat.space_id)])
    return stands == [True, not pair["corrects"]]


@click.command(help=__doc__)
@click.argument("path", default=PAIRS, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--errors", is_flag=True, help="List the pairs read wrongly, on stderr.")
def main(path, errors):
    results = defaultdict(list)
    with closing(Assistant.unstored(Runtime(), Settings())) as assistant:
        for number, pair in enumerate(map(json.loads, path.read_bytes().splitlines())):
            right = is_right(assistant, str(number), pair)
            outcome = "corrections took effect" if pair["corrects"] else "true facts stood"
            results[pair["set"], pair["language"], outcome].append(right)
            if errors and not right:
                click.echo(f"{pair['earlier']} {pair['later']}", err=True)
    for (name, language, outcome), rights in sorted(results.items()):
        click.echo(f"{name:10}{language:4}{sum(rights)} of {len(rights)} {outcome}")


if __name__ == "__main__":
    main()
