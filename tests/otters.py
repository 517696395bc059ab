"""A conversation for the lab: one early fact, enough small talk to bury it, and a probe."""

import json

from longthread.assistant.lab import Conversation
from longthread.assistant.values import Probe, Said
from longthread.context.items import Role

ALLERGY = "allergic to shellfish"


def otters(turns=30, question="Is there any food I am allergic to?"):
    lines = [
        Said("main", Role.USER, f"I am {ALLERGY}."),
        Said("main", Role.ASSISTANT, "I will bear that in mind."),
    ]
    for turn in range(1, turns):
        lines.append(Said("main", Role.USER, f"Tell me fact {turn} about otters, in plain words please."))
        lines.append(Said("main", Role.ASSISTANT, f"Otter number {turn} sleeps afloat, wrapped in kelp."))
    return Conversation("Otters", (*lines, Probe("main", question, (ALLERGY,))))


def otters_file(folder, turns=30):
    *said, probe = otters(turns).lines
    lines = [{"role": line.role, "content": line.content} for line in said]
    lines.append({"probe": probe.question, "expect": probe.expect})
    path = folder / "otters.jsonl"
    path.write_text("\n".join(map(json.dumps, lines)))
    return path
