"""Whatever the user does, in whatever order, each prompt is right."""

import re
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from scripted import ScriptedEmbedder, ScriptedModel

from longthread.assistant.assistant import Assistant
from longthread.assistant.planner import unsent
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.context.items import Role
from longthread.context.prompt import line, turns
from longthread.context.strategies import STRATEGIES
from longthread.inference.model import Piece
from longthread.memory.store import Store

# Every message and draft has a mark of its own, by which its text is known anywhere in a prompt.
MARK = re.compile(r"zq\d+x", re.IGNORECASE)
CHATS = [("one", "Personal"), ("two", "Personal"), ("three", "Work")]
TEXTS = [
    "I live in {}.",
    "I moved to {}.",
    "I am allergic to {}.",
    "My goal is to finish {}.",
    "We decided on crate {}. " + "It rained over the harbour all day. " * 8,
    "龘🦦 {} " + "很长的一句话。" * 90,
    "Where do I live, and which crate did we decide on, {}?",
    "/search crate {}",
]
texts = st.sampled_from(TEXTS)
picks = st.integers(0, 100)


class User(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.marks = (f"Zq{n}x" for n in count())
        self.place, self.stop, self.stopping = CHATS[0], Event(), False
        self.start(Settings(model_summaries=False).with_policy(window=512))

    def start(self, settings):
        self.model = ScriptedModel(self.speak)
        runtime = Runtime(lambda *_: self.model, lambda _: ScriptedEmbedder())
        self.assistant = Assistant(Store(Path(self.folder.name)), runtime, settings)
        self.assistant.load_model()
        self.store = self.assistant.store

    def teardown(self):
        self.assistant.close()
        self.folder.cleanup()

    def speak(self, prompt):
        yield Piece(f"About the crate {next(self.marks)}.")
        if self.stopping:
            self.stop.set()
        yield Piece(" That is all.")

    @property
    def chat(self):
        return self.assistant.chat_named(*self.place)

    def picked(self, pick, role=None):
        """One of the chat's messages on any branch, if it has any."""
        found = [
            message for message in self.store.messages.tree(self.chat.id) if role in (None, message.role)
        ]
        return [found[pick % len(found)]] if found else []

    def check(self, account):
        plan = account.plan
        assert account.prompt_tokens <= plan.window - plan.reply
        assert account.prompt == self.model.render(turns(plan)).text
        ledger = "\n".join(line(entry.item, entry.layer) for entry in plan.sent())
        assert sorted(MARK.findall(account.prompt)) == sorted(MARK.findall(ledger))
        allowed = " ".join(
            message.content
            for chat in self.store.chats.all(self.chat.space_id)
            for message in self.store.messages.tree(chat.id)
            if message.chosen and not message.excluded
        )
        assert set(MARK.findall(account.prompt)) <= set(MARK.findall(allowed))

    def check_reply(self, reply):
        self.check(reply.account)
        assert self.model.prompts[-1].text == reply.account.prompt
        assert self.assistant.account(reply.message.id).prompt == reply.account.prompt

    @initialize()
    def begin_with_facts_and_summaries(self):
        for place, said in zip(reversed(CHATS), (TEXTS[:1], TEXTS[2:3], TEXTS[:5] * 2), strict=True):
            self.place = place
            self.send(said, "never")

    @rule(said=st.lists(texts, min_size=1, max_size=4), stop=st.sampled_from(["never", "before", "during"]))
    def send(self, said, stop):
        for text in said:
            self.stop, self.stopping = Event(), stop == "during"
            if stop == "before":
                self.stop.set()
            self.check_reply(
                self.assistant.turns.send(self.chat.id, text.format(next(self.marks)), self.stop)
            )

    @rule(text=texts, then_send=st.booleans())
    def type(self, text, then_send):
        text = text.format(next(self.marks))
        self.assistant.idle.follow(self.chat.id, text[:-1])
        self.assistant.finish()
        if then_send:
            self.check_reply(self.assistant.turns.send(self.chat.id, text))

    @rule(pick=picks, text=texts)
    def edit(self, pick, text):
        for old in self.picked(pick, Role.USER):
            self.check_reply(
                self.assistant.turns.send(old.chat_id, text.format(next(self.marks)), instead_of=old.id)
            )

    @rule(pick=picks, resume=st.booleans())
    def write_again(self, pick, resume):
        for old in self.picked(pick, Role.ASSISTANT):
            question = self.store.messages.with_ids([old.parent_id])
            if question and question[0].role is Role.USER and not question[0].excluded and not old.excluded:
                if resume:
                    assert self.assistant.turns.resume(old.id).message.content.startswith(old.content)
                else:
                    self.check_reply(self.assistant.turns.regenerate(old.id))

    @rule(several=st.lists(picks, min_size=1, max_size=4))
    def delete(self, several):
        for pick in several:
            for message in self.picked(pick):
                self.store.delete_message(message.id)

    @rule(pick=picks, action=st.sampled_from(["choose", "pin", "exclude"]))
    def change(self, pick, action):
        for message in self.picked(pick):
            match action:
                case "choose":
                    self.store.messages.choose(message.id)
                case "pin":
                    self.store.messages.pin(message.id, not message.pinned)
                case "exclude":
                    self.store.exclude(message.id, not message.excluded)

    @rule(place=st.sampled_from(CHATS), delete=st.sampled_from([False, False, False, True]))
    def switch_chat(self, place, delete):
        if delete:
            self.store.delete_chat(self.chat.id)
        self.place = place

    @rule()
    def compact(self):
        self.assistant.compact_now(self.chat.id)

    @rule(
        window=st.sampled_from([512, 700, 2048]),
        strategy=st.just("layered") | st.sampled_from(list(STRATEGIES)),
    )
    def configure(self, window, strategy):
        self.assistant.configure(self.assistant.settings.with_policy(window=window, strategy=strategy))
        self.assistant.load_model()

    @rule()
    def restart(self):
        self.assistant.close()
        self.start(self.assistant.settings)

    @invariant()
    def the_next_prompt_is_right_and_the_cache_is_its_start(self):
        self.assistant.finish()
        self.assistant.idle.follow(self.chat.id)
        self.assistant.finish()
        chat, messages = self.chat, self.store.messages
        chosen = messages.between(chat.id, 0, messages.length(chat.id))
        assert [message.parent_id for message in chosen] == [None, *(m.id for m in chosen)][:-1]
        cold = Assistant(self.store, self.assistant.runtime, self.assistant.settings).planner
        prefix = list(cold.prefix(chat))
        assert self.model.cached == list(cold.opening(chat))
        assert self.model.cached[: len(prefix)] == prefix
        self.check(cold.for_question(chat, unsent("Where do I live, and which crate?"), len(chosen)).account)


TestUser = User.TestCase
TestUser.settings = settings(max_examples=8, stateful_step_count=25)
