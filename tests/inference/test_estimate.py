from threading import Event

import pytest

from longthread.context.items import Role, Turn
from longthread.errors import ModelError
from longthread.inference.estimate import EstimatedModel
from longthread.inference.model import Sampling


def test_tokens_follow_the_count_and_keep_their_prefix():
    model, question = EstimatedModel(), Turn(Role.USER, "Where is the spare key? 钥匙在哪里？")
    first = model.render([question]).tokens
    assert len(first) - len(model.render([Turn(Role.USER, "")]).tokens) == model.count(question.content)
    assert model.render([question, Turn(Role.ASSISTANT, "Here."), question]).tokens[: len(first)] == first


def test_generating_says_how_to_get_a_model():
    model = EstimatedModel()
    with pytest.raises(ModelError, match="longthread models get"):
        model.generate(model.render([Turn(Role.USER, "Hi")]), 5, Sampling(), Event())
