"""What the recall benchmarks share: the real vocabulary and embedder, and the transcripts by data set."""

from collections import defaultdict
from contextlib import closing, contextmanager

from longthread.assistant.lab.bench import CachingEmbedder
from longthread.assistant.runtime import Runtime, open_embedder, open_model
from longthread.assistant.scheduler import Scheduler
from longthread.assistant.settings import Settings
from longthread.exchange.transcript import read_transcript

RESERVED = 256


def settings_for(window, strategy=None):
    """The defaults, with extractive summaries."""
    return Settings(model_summaries=False).with_policy(window=window, reply=RESERVED, strategy=strategy)


@contextmanager
def counting_runtime():
    """The starter model's vocabulary without its weights, and an embedder that embeds each text once."""
    settings = Settings()
    with closing(open_embedder(settings)) as embedder:
        caching = CachingEmbedder(embedder, Scheduler(print))
        runtime = Runtime(
            lambda chosen, tell: open_model(chosen, tell, vocabulary_only=True), lambda _: caching
        )
        with closing(runtime):
            runtime.load(settings)
            yield runtime


def data_sets(folder):
    """`locomo-0.jsonl` and `locomo-1.jsonl` are two transcripts of the set `locomo`."""
    sets = defaultdict(list)
    for path in sorted(folder.glob("*.jsonl")):
        sets[path.stem.rsplit("-", 1)[0]].append(read_transcript(path))
    return sets
