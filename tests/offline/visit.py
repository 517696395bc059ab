"""A whole visit with the real models. Prints the ids of the processes that took part."""

import sys
from contextlib import closing
from pathlib import Path
from threading import Event

import psutil

from longthread.assistant.assistant import Assistant
from longthread.assistant.lab import Conversation, Lab, save_report
from longthread.assistant.replay import Replay
from longthread.assistant.settings import Settings
from longthread.context.items import Role
from longthread.exchange.transcript import Probe, Said

KEY = "The spare key is under the blue gnome."


def visit(assistant, note):
    assistant.load_model()
    first, second = assistant.chat_named("first"), assistant.chat_named("second")
    assistant.library.add(first.space_id, [note])
    assistant.turns.send(first.id, KEY)
    assistant.finish()
    assert not assistant.store.index.count_unembedded()
    assert KEY in assistant.turns.send(second.id, "Where is the spare key?").account.prompt
    assert "1.5 bar" in assistant.turns.send(second.id, "What pressure must the boiler have?").account.prompt
    lines = [Said("a", Role.USER, KEY), Probe("b", "Where is the spare key?", (KEY,))]
    assert list(Replay(assistant.runtime, assistant.settings).steps(lines))[-1].passed
    compare(assistant, Conversation("key", tuple(lines)), note.with_name("report.html"))


def compare(assistant, conversation, report):
    with closing(Lab(assistant.runtime)) as lab:
        run = lab.run(conversation, assistant.settings, Event(), lambda done, total: None)
        run = lab.answer(run, max(conversation.probes), assistant.settings, Event())
    assert run.passed == 1
    save_report(report, conversation, [run])


if __name__ == "__main__":
    with closing(Assistant.open(settings=Settings().with_policy(window=512, reply=4))) as assistant:
        visit(assistant, Path(sys.argv[1]))
        processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
        # Native code passes the audit hook by.
        assert not any(process.net_connections() for process in processes)
        print(*(process.pid for process in processes))
