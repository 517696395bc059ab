import json

import pytest
from chatting import branch, facts, prompt_for, say, written

from longthread.assistant.tools import MOST_ROUNDS
from longthread.context.items import Role
from longthread.context.plan import Reason
from longthread.errors import InputError

KEY = "The spare key is under the blue gnome."


def outputs(reply):
    return [entry.item.text for entry in reply.account.plan.sent() if entry.reason is Reason.TOOL_OUTPUT]


def call(tool, argument=""):
    return json.dumps({"tool": tool, "input": argument})


@pytest.mark.parametrize(("text", "result"), [("/calc 6 * 7", "42"), ("/date 2027-03-01 + 2 days", "2027")])
def test_an_exact_tool_answers_without_the_model(assistant, model, text, result):
    message = say(assistant, text).message
    assert (message.role, model.prompts) == (Role.TOOL, [])
    assert result in message.content
    assert f"Tool output ({text[1:5]}): " in prompt_for(assistant, "Thanks")


def test_a_bad_calculation_stores_nothing(assistant):
    with pytest.raises(InputError):
        say(assistant, "/calc 1 / 0")
    assert not branch(assistant)


def test_searching_and_opening(assistant, chat, tmp_path):
    say(assistant, KEY, "other")
    assistant.library.add(chat.space_id, [written(tmp_path / "a.txt", "I live in Rome, by the boiler.")])
    assert KEY in outputs(say(assistant, "/search spare key"))
    assert outputs(say(assistant, "/docs boiler")) == ["I live in Rome, by the boiler."]
    assert outputs(say(assistant, f"/open {branch(assistant, 'other')[0].id}")) == [KEY]
    assert not any("Rome" in fact for fact in facts(assistant))


def test_a_search_that_finds_nothing_says_so(assistant):
    assert outputs(say(assistant, "/docs boiler")) == ["Nothing found."]


def test_a_path_is_not_a_command(assistant):
    assert outputs(say(assistant, "/usr/bin is full")) == []


@pytest.mark.parametrize("query", ['"', "a OR b NEAR(", "key*", "terms: -x", "'; DROP TABLE chats; --", ""])
def test_a_query_is_only_text(assistant, query):
    say(assistant, KEY)
    assert all(hit.chat.title == "main" for hit in assistant.search(query, [1]))


def test_the_model_is_offered_only_the_tools_that_a_turn_needs(start, model):
    assistant = start(model, model_tools=True)
    say(assistant, "Hello")
    assert model.schemas == [None]
    model.replies = [call("calc", "17 * 23"), call("none")]
    reply = say(assistant, "What is 17 times 23?")
    assert json.loads(model.schemas[1])["properties"]["tool"]["enum"] == ["none", "calc"]
    assert outputs(reply) == ["17 * 23 = 391"]
    assert assistant.account(reply.message.id).prompt == reply.account.prompt


def test_the_models_rounds_are_capped_and_its_mistakes_are_results(start, model):
    model.replies = [call("calc", f"{n} / 0") for n in range(10)]
    assert outputs(say(start(model, model_tools=True), "What is 17 times 23?"))
    assert len(model.prompts) == MOST_ROUNDS + 1


def test_an_unknown_model_is_offered_no_tools(assistant, model):
    say(assistant, "What is 17 times 23?")
    assert model.schemas == [None]
