from threading import Event

import pytest
from chatting import branch, facts, prompt_for, say, written

from longthread.assistant import library
from longthread.assistant.events import Work, Working
from longthread.errors import InputError
from longthread.memory.documents import DocumentState

BOILER = "The boiler pressure must stay at 1.5 bar."
QUESTION = "What pressure must the boiler have?"
DETAIL = "The turbine serial number is QX4471."


def report(paragraphs=200):
    parts = [f"Day {n} brought {n % 9} showers and a mild wind over the valley." for n in range(paragraphs)]
    return "\n\n".join([*parts[: paragraphs // 2], DETAIL, *parts[paragraphs // 2 :]])


def add(assistant, *paths):
    with assistant.changing():
        assistant.library.add(assistant.store.spaces.named(None).id, paths)
    assistant.finish()


def look_again(assistant):
    assistant.library.look_again()
    assistant.finish()


def states(assistant):
    return {document.title: document.state for document in assistant.library.all()}


def test_a_passage_comes_with_its_source_and_makes_no_facts(assistant, tmp_path):
    add(assistant, written(tmp_path / "house.md", f"# Heating\n\n{BOILER} My name is Bob. I live in Rome."))
    prompt = prompt_for(assistant, QUESTION)
    assert "Document house.md, Heating:" in prompt
    assert BOILER in prompt
    assert not facts(assistant)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("gb18030", "锅炉的压力必须保持在一点五巴，每年冬天之前请师傅检查一次。"),
        ("utf-16", "Die Tür zum Heizungskeller bleibt geschlossen."),
        ("cp1252", "Le café près de la chaudière coûte 3 € et il est très réputé en été."),
    ],
)
def test_a_note_reads_as_typed(assistant, tmp_path, encoding, text):
    add(assistant, written(tmp_path / "tést dir" / "NOTE.TXT", text, encoding).parent)
    assert [hit.item.text for hit in assistant.search(text, [1])] == [text]


def test_a_broken_file_is_named_and_the_rest_go_on(assistant, tmp_path):
    written(tmp_path / "cut.pdf", "%PDF-1.4\n1 0 obj << /Type /Catalog")
    written(tmp_path / "good.txt", BOILER)
    add(assistant, tmp_path)
    assert states(assistant) == {"cut.pdf": DocumentState.FAILED, "good.txt": DocumentState.READY}
    assert "cut.pdf" in assistant.library.all()[0].problem
    with pytest.raises(InputError, match="no such file"):
        add(assistant, tmp_path / "absent.txt")


@pytest.mark.parametrize(("deaths", "state"), [(1, DocumentState.READY), (2, DocumentState.FAILED)])
def test_a_file_that_was_being_read_when_the_app_died_gets_one_more_try(
    start, tmp_path, monkeypatch, deaths, state
):
    def die(path):
        raise SystemExit

    start().library.add(start().store.spaces.named(None).id, [written(tmp_path / "a.txt", BOILER)])
    with monkeypatch.context() as patch:
        patch.setattr(library, "read_document", die)
        for _ in range(deaths):
            with pytest.raises(SystemExit):
                look_again(start())
    assistant = start()
    look_again(assistant)
    assert states(assistant) == {"a.txt": state}


def test_new_changed_and_missing_files_are_noticed(assistant, tmp_path):
    path = written(tmp_path / "house.txt", BOILER)
    add(assistant, tmp_path)
    written(path, "The boiler pressure must now stay at 2.25 bar.")
    written(tmp_path / "new.txt", "Otters float.")
    look_again(assistant)
    prompt = prompt_for(assistant, QUESTION)
    assert "2.25 bar" in prompt
    assert "1.5 bar" not in prompt
    path.unlink()
    look_again(assistant)
    assert "2.25 bar" not in prompt_for(assistant, QUESTION)
    assert states(assistant) == {"house.txt": DocumentState.FAILED, "new.txt": DocumentState.READY}


def test_a_removed_file_stays_out_of_its_folder_until_it_is_added_again(assistant, tmp_path):
    path = written(tmp_path / "house.txt", BOILER)
    add(assistant, tmp_path)
    assert assistant.library.remove(path) == 1
    look_again(assistant)
    assert states(assistant) == {}
    add(assistant, path)
    assert states(assistant) == {"house.txt": DocumentState.READY}


def test_removing_a_file_that_waits_does_not_stop_the_others(assistant, tmp_path):
    first, second, _ = (written(tmp_path / f"{name}.txt", BOILER) for name in "abc")
    assistant.runtime.listeners.append(
        lambda event: event == Working(Work.INDEXING, 0, 3) and assistant.library.remove(second)
    )
    add(assistant, first.parent)
    assert states(assistant) == {"a.txt": DocumentState.READY, "c.txt": DocumentState.READY}


def test_a_short_attachment_goes_in_whole_and_makes_no_facts(assistant, chat, tmp_path):
    assistant.library.attach(chat.id, written(tmp_path / "cv.txt", f"My name is Bob. {BOILER}"))
    assert f"My name is Bob. {BOILER}" in prompt_for(assistant, "Any thoughts?")
    assert not facts(assistant)


def test_an_attachment_goes_in_whole_if_a_paste_would(assistant, chat, tmp_path):
    essay = " ".join(f"Line {number} is here." for number in range(75))
    assistant.library.attach(chat.id, written(tmp_path / "essay.txt", essay))
    assert " ".join(prompt_for(assistant, "Fix the grammar.").split()).count(essay) == 1


def test_an_attachment_that_is_excluded_or_on_another_branch_is_not_used(assistant, store, chat, tmp_path):
    say(assistant, "Hello")
    attached = assistant.library.attach(chat.id, written(tmp_path / "house.txt", BOILER))
    store.exclude(attached.id, True)
    for question in ("Summarize this document", QUESTION):
        assert BOILER not in prompt_for(assistant, question)
    store.exclude(attached.id, False)
    assistant.turns.send(chat.id, "Good morning", instead_of=branch(assistant)[0].id)
    for question in ("Summarize this document", QUESTION):
        assert BOILER not in prompt_for(assistant, question)


@pytest.mark.parametrize("how", ["pasted", "attached"])
def test_a_big_thing_goes_by_reference_with_the_detail_asked_for(start, model, tmp_path, how):
    assistant, text = start(model, window=4096), report()
    if how == "pasted":
        say(assistant, text)
    else:
        assistant.library.attach(assistant.chat_named("main").id, written(tmp_path / "log.txt", text))
    account = say(assistant, "What is the turbine serial number?").account
    assert DETAIL in account.prompt
    assert f"reference #{branch(assistant)[0].id}" in account.prompt
    assert account.prompt_tokens < 0.3 * model.count(text)


def test_a_question_larger_than_the_window_finds_its_own_middle(assistant):
    assert DETAIL in prompt_for(assistant, f"{report()}\n\nWhat is the turbine serial number?")


def test_summarizing_a_document_far_larger_than_the_window(start, model, tmp_path):
    model.window = 1024
    assistant, events = start(model, model_summaries=True), []
    assistant.runtime.listeners.append(events.append)
    assistant.library.attach(assistant.chat_named("main").id, written(tmp_path / "log.txt", report(800)))
    reply = say(assistant, "Summarize this")
    passes = [event for event in events if isinstance(event, Working) and event.work is Work.SUMMARIZING]
    assert [event.done for event in passes] == list(range(passes[0].total + 1))
    assert len(passes) > 3
    assert "notes on log.txt" in reply.account.prompt
    assert assistant.account(reply.message.id).prompt == reply.account.prompt


def test_summarizing_can_be_stopped(assistant, model, chat, tmp_path):
    stop = Event()
    assistant.runtime.listeners.append(
        lambda event: getattr(event, "work", "") == "summarizing" and stop.set()
    )
    assistant.library.attach(chat.id, written(tmp_path / "log.txt", report()))
    assert assistant.turns.send(chat.id, "Summarize this", stop).account is None
    assert not model.prompts


def test_an_attachment_named_by_a_roundabout_path_can_be_removed(assistant, chat, tmp_path):
    path = written(tmp_path / "notes" / "key.txt", "The key is under the gnome.")
    assistant.library.attach(chat.id, path.parent / ".." / "notes" / "key.txt")
    assert assistant.library.remove(path) == 1
