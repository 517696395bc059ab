"""Work for a process of its own, which is then killed or held to limits."""

import itertools
import json
import multiprocessing
import os
import sqlite3
from contextlib import closing
from threading import Timer

import psutil
from chatting import say, scripted_assistant, written
from formats import FORMATS, install, with_a_future_format
from scripted import ScriptedModel

from longthread.assistant import recorder
from longthread.assistant.events import Accepted, Streamed
from longthread.errors import InputError
from longthread.memory import database

FILES, SECTIONS, CHATS, MESSAGES = 2, 60, 5, 12


def run(target, *arguments):
    """Returns the exit code of `target(tell, *arguments)`, and all that it told."""
    # A fork server saves each process its imports.
    context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    context.set_forkserver_preload(["longthread.assistant.assistant"])
    heard, lane = context.Pipe(duplex=False)
    process = context.Process(target=target, args=(lane.send, *arguments))
    with lane:
        process.start()
    told = []
    try:
        while True:
            told.append(heard.recv())
    except (EOFError, OSError):
        process.join()
    return process.exitcode, told


def killed(tell, work, folder, statement, delay):
    """Dies `delay` seconds after its SQL `statement` begins. With None it lives, and tells their number."""
    os.environ["LONGTHREAD_HOME"] = str(folder / "data")
    if work is migrating:
        install(FORMATS[-1].name, folder / "data")
    fuse, statements, connect = Timer(delay, psutil.Process().kill), itertools.count(), sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda sql: next(statements) == statement and fuse.start())
        return connection

    sqlite3.connect = traced
    work(tell, folder)
    tell(("statements", next(statements)))
    if fuse.ident:
        fuse.join()


def _talk(tell, texts, **settings):
    """Tells each message's id with what is known to be saved of it."""
    recorder.SAVE_EVERY = -1
    assistant = scripted_assistant(ScriptedModel(default="They float on their backs."), **settings)
    saved = []

    def listen(event):
        if isinstance(event, Accepted):
            tell((event.question.id, event.question.content))
            saved.clear()
        elif isinstance(event, Streamed):
            tell((event.reply_id, "".join(saved)))
            saved.append(event.piece.text)

    assistant.runtime.listeners.append(listen)
    for text in texts:
        reply = say(assistant, text).message
        tell((reply.id, reply.content))
    return assistant


def replying(tell, folder):
    _talk(tell, ["I live in Porto.", "I moved to Graz.", "How do otters sleep?"]).close()


def compacting(tell, folder):
    texts = [f"We agreed on crate {n} for Bergen. " + "It rained all day. " * 8 for n in range(6)]
    _talk(tell, texts, window=512).close()


def indexing(tell, folder):
    for file in range(FILES):
        written(folder / f"notes/{file}.md", "".join(f"# Day {n}\n\nRain.\n\n" for n in range(SECTIONS)))
    with closing(scripted_assistant()) as assistant:
        assistant.library.add(assistant.store.spaces.named(None).id, [folder / "notes"])
        tell(("added", ""))
        assistant.finish()


def importing(tell, folder):
    lines = [
        {"chat": f"chat {chat}", "role": ("user", "assistant")[n % 2], "content": f"Line {n} of {chat}."}
        for chat in range(CHATS)
        for n in range(MESSAGES)
    ]
    path = written(folder / "chats.jsonl", "\n".join(map(json.dumps, lines)))
    with closing(scripted_assistant()) as assistant:
        assistant.transfer.import_chats(path, assistant.store.spaces.named(None).id)


def migrating(tell, folder):
    database.migrations = with_a_future_format()
    scripted_assistant().close()


def capped(tell, folder, megabytes, seconds, action, argument):
    """Tells the refusal, or "accepted". Past a cap the process dies."""
    import resource

    os.environ["LONGTHREAD_HOME"] = str(folder)
    assistant = scripted_assistant()
    room = psutil.Process().memory_info().vms + megabytes * 2**20
    resource.setrlimit(resource.RLIMIT_AS, (room, room))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    chat = assistant.chat_named("main")
    try:
        match action:
            case "send":
                say(assistant, argument)
            case "attach":
                assistant.library.attach(chat.id, argument)
            case "import":
                assistant.transfer.import_chats(argument, chat.space_id)
        tell("accepted")
    except InputError as error:
        tell(str(error))
