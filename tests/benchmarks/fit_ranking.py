"""Fits the weights in context/ranking.py: python tests/benchmarks/fit_ranking.py FOLDER SET[=WEIGHT]..."""

import sys
from pathlib import Path

import numpy as np
from replaying import counting_runtime, data_sets, settings_for
from scipy.optimize import minimize
from scipy.special import expit

from longthread.assistant.replay import Replay
from longthread.context.language.questions import classify
from longthread.context.signs import Field, Signs
from longthread.exchange.transcript import Probe
from longthread.memory.index import Topic
from longthread.memory.search import MOST_SEEDS

# Unbounded, the fit lets a turn's neighbour outrank the turn that matches. These keep every sign's sense.
FLOORS = dict.fromkeys(Signs._fields, 0.0) | {"meaning": 1.0, "words": 0.5, "bears": 6.0}
RIDGE = 1 / 3


def examples(runtime, lines):
    """For each probe, its candidates' signs and which of them are evidence."""
    replay = Replay(runtime, settings_for(4096))
    for step in replay.steps(lines):
        if isinstance(probe := step.line, Probe):
            asked = classify(probe.question, step.prepared.plan.time)
            space = replay.assistant.store.spaces.named(None).id
            found = replay.assistant.recall.candidates(
                space, probe.question, asked, [Topic.TALK], seeds=MOST_SEEDS
            )
            for _, candidates, query in found:
                parts = [Probe(probe.chat, probe.question, (text,)) for text in probe.expect]
                evidence = [any(part.passes(c.item.text) for part in parts) for c in candidates]
                yield (
                    np.array([(1, *signs) for signs in Field(candidates, query).signs()], float),
                    np.array(evidence),
                )


def fit(signs, evidence, weights):
    def loss(beta):
        odds = signs @ beta
        value = weights @ (np.logaddexp(0, odds) - evidence * odds) + RIDGE * beta @ beta / 2
        return value, signs.T @ (weights * (expit(odds) - evidence)) + RIDGE * beta

    bounds = [(None, None), *((floor, None) for floor in FLOORS.values())]
    return minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x


def main(folder, *chosen):
    sets, rows = data_sets(Path(folder)), []
    with counting_runtime() as runtime:
        for name, _, weight in (choice.partition("=") for choice in chosen):
            for signs, evidence in (row for lines in sets[name] for row in examples(runtime, lines)):
                # A probe counts once, however many turns it needs.
                rows.append(
                    (signs, evidence, np.where(evidence, 1 / max(1, evidence.sum()), 1) * float(weight or 1))
                )
    fitted = fit(*map(np.concatenate, zip(*rows, strict=True)))
    for name, value in zip(("BASE", *Signs._fields), fitted, strict=True):
        print(f"{name}={value:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
