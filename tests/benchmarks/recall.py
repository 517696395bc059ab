"""How much of the evidence reaches the prompt: python tests/benchmarks/recall.py FOLDER [--json]"""

import argparse
import json
from pathlib import Path
from statistics import fmean, median

from replaying import counting_runtime, data_sets, settings_for

from longthread.assistant.planner import unsent
from longthread.assistant.replay import Replay
from longthread.context.drafts import Read
from longthread.context.items import Role
from longthread.context.plan import Layer
from longthread.context.strategies import DEFAULT_STRATEGY, STRATEGIES
from longthread.context.summaries import retained
from longthread.exchange.transcript import Probe, Said
from longthread.memory.messages import items_of

KEYS_PER_DRAFT = 6
UNRELATED = Path(__file__).parent / "data" / "unrelated.jsonl"


def percent(outcomes):
    return round(100 * fmean(outcomes), 1)


def probes(runtime, transcripts, settings):
    steps = [
        (step.passed, step.prepared.plan.used(Layer.RECALLED))
        for lines in transcripts
        for step in Replay(runtime, settings).steps(lines)
        if isinstance(step.line, Probe)
    ]
    passed, recalled = zip(*steps, strict=True)
    return {"probes": len(steps), "passed": percent(passed), "median_recalled_tokens": median(recalled)}


def typed_probes(runtime, transcripts, settings):
    """Each probe is drafted a few keys at a time, and keeps what was read ahead, as in the window."""
    passed = []
    for lines in transcripts:
        replay = Replay(runtime, settings)
        assistant = replay.assistant
        for probe in (step.line for step in replay.steps(lines) if isinstance(step.line, Probe)):
            chat, read = assistant.chat_named(probe.chat), Read()
            for end in [*range(KEYS_PER_DRAFT, len(probe.question), KEYS_PER_DRAFT), None]:
                draft, position = unsent(probe.question[:end]), assistant.store.messages.length(chat.id)
                read = read.towards(draft.source)
                prepared = assistant.planner.for_question(chat, draft, position, read=read)
                read = read.holding(prepared.passages)
            passed.append(probe.passes(prepared.prompt.text))
    return {"passed_when_typed": percent(passed)}


def afterwards(runtime, transcripts, settings):
    """With each whole transcript in memory: needless recall, and what its summaries kept."""
    needless = [json.loads(line) for line in UNRELATED.read_text("utf-8").splitlines()]
    nothing = {"greeting": [], "unrelated": []}
    digests, at_end = [], [0, 0]
    for lines in transcripts:
        replay = Replay(runtime, settings)
        for line in lines:
            if isinstance(line, Said):
                replay.feed(line)
        for message in needless:
            prepared = replay.feed(Probe(lines[-1].chat, message["text"])).prepared
            nothing[message["kind"]].append(not prepared.passages)
        store = replay.assistant.store
        digests += [summary.digest for summary in store.summaries.of_chat(None) if not summary.merged]
        for chat in store.chats.all():
            said = [item for item in items_of(store.messages.tree(chat.id)) if item.role is Role.USER]
            kept = retained(said, replay.feed(Probe(chat.title, "Thanks!")).prepared.prompt.text)
            at_end = [total + part for total, part in zip(at_end, kept, strict=True)]
        replay.assistant.close()
    return {
        **{f"nothing_recalled_for_{kind}": percent(outcomes) for kind, outcomes in nothing.items()},
        "nothing_recalled_for_either": percent([*nothing["greeting"], *nothing["unrelated"]]),
        "key_items_kept_by_summaries": [sum(d.keys_kept for d in digests), sum(d.keys for d in digests)],
        "key_items_in_the_last_prompt": at_end,
        "compression": round(
            sum(d.source_tokens for d in digests) / (sum(d.tokens for d in digests) or 1), 1
        ),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--window", type=int, action="append")
    parser.add_argument("--strategy", choices=STRATEGIES, action="append")
    parser.add_argument("--typed", action="store_true", help="also through the path of a typed draft (slow)")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    rows = []
    with counting_runtime() as runtime:
        for window in options.window or (2048, 4096):
            for strategy in options.strategy or STRATEGIES:
                for name, transcripts in data_sets(options.folder).items():
                    settings = settings_for(window, strategy)
                    row = {
                        "set": name,
                        "window": window,
                        "strategy": strategy,
                        **probes(runtime, transcripts, settings),
                    }
                    if strategy == DEFAULT_STRATEGY:
                        row |= afterwards(runtime, transcripts, settings)
                        row |= typed_probes(runtime, transcripts, settings) if options.typed else {}
                    rows.append(row)
                    if not options.json:
                        print("  ".join(f"{key}={value}" for key, value in row.items()), flush=True)
    if options.json:
        print(json.dumps(rows))


if __name__ == "__main__":
    main()
