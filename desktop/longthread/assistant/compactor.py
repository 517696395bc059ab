"""Turning a chat's older turns into summaries, and keeping those true."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from longthread.assistant import asides
from longthread.assistant.asides import Asides
from longthread.assistant.planner import Planner
from longthread.assistant.workspace import Workspace
from longthread.context.compaction import SummaryLimits, messages_due, summary_limits
from longthread.context.items import Item
from longthread.context.policy import Policy
from longthread.context.summaries import checked, extract, retained
from longthread.errors import InputError
from longthread.memory.chats import Chat
from longthread.memory.messages import Message, items_of
from longthread.memory.summaries import Digest, Method, Summary

COMPRESSION = 8
SHORTEST_LIMIT = 48
EDIT_LASTS = 12
"""Until this many more summaries have been made, merging keeps the user's wording before all else."""

QUOTED = 40
"""Characters by which the model is told where the part to summarize begins and ends."""


class Compactor:
    def __init__(self, workspace: Workspace, planner: Planner, asides: Asides) -> None:
        self._workspace = workspace
        self._store = workspace.store
        self._planner = planner
        self._asides = asides

    def compact(
        self,
        chat_id: int,
        *,
        mark: float | None = None,
        position: int | None = None,
        stop: Event | None = None,
    ) -> bool:
        """Summarizes what is due before `position`, by default at the policy's mark.

        True if anything changed.

        The model is asked only when there is a `stop` to give way to. Otherwise this is quick.
        """
        chat = self._store.chats.get(chat_id)
        settings = self._workspace.settings_of(chat)
        policy = settings.policy
        if not policy.parts.summarizes:
            return False
        position = self._store.messages.length(chat_id) if position is None else position
        changed = self._mend(chat, position, policy)
        layers = self._planner.layers(chat, position, settings)
        due = messages_due(layers, policy, self._count, policy.compaction_mark if mark is None else mark)
        if due:
            self._summarize(
                chat, layers.earlier, layers.earlier + due, policy, stop if settings.model_summaries else None
            )
        return self._merge(chat, position, policy) or changed or bool(due)

    def edit(self, summary_id: int, text: str) -> Summary:
        """The user's wording takes the summary's place, until a message under it changes."""
        with self._store.db.writing():
            old = self._store.summaries.get(summary_id)
            chat = self._store.chats.get(old.chat_id)
            room = max(old.digest.tokens, _limit_of(old, self._workspace.settings_of(chat).policy))
            text = text.strip()
            if (tokens := self._count(text)) > room:
                raise InputError(f"This summary takes {tokens} tokens and has room for {room}. Shorten it.")
            sources = items_of(self._store.messages.between(chat.id, old.start, old.stop))
            return self._redo(chat, old, self._digest(text, Method.EDITED, sources))

    def _count(self, text: str) -> int:
        return self._workspace.runtime.model.count(text)

    def _summarize(self, chat: Chat, start: int, end: int, policy: Policy, stop: Event | None) -> None:
        messages = self._store.messages.between(chat.id, start, end)
        items = items_of(messages)
        tokens = sum(self._count(item.text) for item in items)
        limits = summary_limits(policy)
        limit = min(limits.each, max(SHORTEST_LIMIT, tokens // COMPRESSION))
        spare = limits.each + limits.spare - limit
        # The model cannot summarize what it cannot see, such as the past of a long imported chat.
        stop = stop if items and tokens <= policy.input else None
        text = stop and checked(self._proposal(chat, items, limit, stop), items, self._count, limit, spare)
        digest = self._digest(text, Method.MODEL, items) if text else self._extracted(items, limit, spare)
        with self._store.db.writing():
            # The user may have deleted or edited one of them while the model was writing.
            if _wording(self._store.messages.between(chat.id, start, end)) == _wording(messages):
                self._add(chat, messages[-1].id, end - start, False, digest)
                self._store.chats.change(chat.id, fact_mark=self._store.facts.latest_id())

    def _proposal(self, chat: Chat, items: Sequence[Item], limit: int, stop: Event) -> str:
        first, last = items[0].text[:QUOTED], items[-1].text[-QUOTED:]
        instruction = asides.SUMMARY.format(first=first, last=last, words=int(limit * asides.WORDS_PER_TOKEN))
        return self._asides.ask(chat, instruction, limit, stop)

    def _merge(self, chat: Chat, position: int, policy: Policy) -> bool:
        """Folds all but the last few into one.

        That is done by quoting, so it cannot drift with repetition.
        """
        with self._store.db.writing():
            chain = self._store.summaries.chain(chat.id, position)
            sizes = [self._count(summary.item.text) for summary in chain]
            if not chain or _fits(chain[0], sizes, policy):
                return False
            old, text = self._folded(chain, sizes, summary_limits(policy))
            source_tokens = sum(summary.digest.source_tokens for summary in old)
            digest = Digest(text, Method.EXTRACTIVE, source_tokens, self._count(text), 0, 0)
            self._add(chat, old[-1].last_id, old[-1].stop, True, digest)
            return True

    def _folded(
        self, chain: Sequence[Summary], sizes: Sequence[int], limits: SummaryLimits
    ) -> tuple[Sequence[Summary], str]:
        """The oldest and their merged text: as many more than usual as its key items need the room of.

        The latest gives up its room only if it is made of quotes: a model's wording and the user's stay.
        """
        edited = self._store.summaries.edits(chain[0].chat_id, EDIT_LASTS)
        edits = "\n".join(summary.item.text for summary in edited)
        stays = bool(limits.kept) and chain[-1].digest.method is not Method.EXTRACTIVE
        most = max(1, len(chain) - stays)
        for folded in range(max(1, len(chain) - limits.kept), most + 1):
            items = [summary.item for summary in chain[:folded]]
            text = extract(items, self._count, limits.merged, limits.spare_beside(sizes[most:]), edits)
            spare = limits.spare_beside(sizes[folded:])
            if spare >= 0 and self._count(text) <= limits.merged + spare:
                break
        return chain[:folded], text

    def _mend(self, chat: Chat, position: int, policy: Policy) -> bool:
        """Makes again those under which a message has changed, and those too long for a smaller window."""
        with self._store.db.writing():
            unfit = [
                summary
                for summary in self._store.summaries.chain(chat.id, position)
                if summary.digest.text is None
                or self._count(summary.digest.text) > _limit_of(summary, policy) + _spare_of(summary, policy)
            ]
            for old in unfit:
                spoiled = old.digest.text is None
                sources = (
                    items_of(self._store.messages.between(chat.id, old.start, old.stop))
                    if spoiled
                    else [old.item]
                )
                digest = self._extracted(sources, _limit_of(old, policy), _spare_of(old, policy))
                self._redo(
                    chat, old, digest if spoiled else replace(digest, source_tokens=old.digest.source_tokens)
                )
                if spoiled:
                    self._store.summaries.remove(old.id)
            return bool(unfit)

    def _redo(self, chat: Chat, old: Summary, digest: Digest) -> Summary:
        self._store.index.drop(old.item.ref)
        return self._add(chat, old.last_id, old.stop - old.start, old.merged, digest)

    def _add(self, chat: Chat, last_id: int, length: int, merged: bool, digest: Digest) -> Summary:
        summary = self._store.summaries.add(chat.id, last_id, length, merged, self._workspace.clock(), digest)
        # An extractive summary only quotes messages, and a search finds those themselves.
        if digest.method is not Method.EXTRACTIVE:
            self._store.index.put(chat.space_id, summary.item)
        return summary

    def _extracted(self, items: Sequence[Item], limit: int, spare: int) -> Digest:
        return self._digest(extract(items, self._count, limit, spare), Method.EXTRACTIVE, items)

    def _digest(self, text: str, method: Method, items: Sequence[Item]) -> Digest:
        source_tokens = sum(self._count(item.text) for item in items)
        return Digest(text, method, source_tokens, self._count(text), *retained(items, text))


def _limit_of(summary: Summary, policy: Policy) -> int:
    limits = summary_limits(policy)
    return max(0, limits.merged if summary.merged else limits.each)


def _spare_of(summary: Summary, policy: Policy) -> int:
    limits = summary_limits(policy)
    return limits.spare_beside([]) if summary.merged else limits.spare


def _fits(first: Summary, sizes: Sequence[int], policy: Policy) -> bool:
    """Whether the chain that begins with it needs no merging."""
    limits = summary_limits(policy)
    spare = limits.spare_beside(sizes[1:])
    return spare >= 0 and sizes[0] <= max(limits.merged + spare, _limit_of(first, policy))


def _wording(messages: Sequence[Message]) -> list[tuple[int, bool, str]]:
    return [(message.id, message.excluded, message.item.text) for message in messages]
