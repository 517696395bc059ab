"""A plan's ledger as a list, by layer."""

from collections.abc import Iterator, Mapping, Sequence

from longthread.assistant.browsing import messages_behind
from longthread.assistant.values import DELETED, Message
from longthread.context.items import Kind, Ref
from longthread.context.layers import UNSTORED
from longthread.context.plan import Entry, Fate, Layer, Plan, Reason
from longthread.ui.icons import Glyph
from longthread.ui.inspector.bar import prompt_order
from longthread.ui.inspector.rows import Deed, Row, RowList
from longthread.ui.inspector.subject import Subject
from longthread.ui.text import TOOLTIP_CHARACTERS, one_line
from longthread.ui.vocabulary import fate_explanation, layer_explanation, layer_word, reason_text
from longthread.ui.wording import joined, speaker, tokens

NEAR_MISSES = "near misses"
EARLIER = "earlier"


class Ledger(RowList):
    """At first only what was recalled is unfolded: the rest can be seen in the transcript."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(self.tr("What went into the prompt"))
        self._subject = subject
        self._unfolded: set[str] = {Layer.RECALLED}
        self._asked: set[Ref] = set()
        self._messages: Mapping[Ref, Message] = {}
        subject.moved.connect(self._redraw)
        subject.stale.connect(self._read_again)
        subject.left.connect(self._leave)

    def fold(self, group: str) -> None:
        """Or unfolds it."""
        self._unfolded ^= {group}
        self._redraw()

    def _leave(self) -> None:
        self._asked, self._messages = set(), {}

    def _read_again(self) -> None:
        self._asked = set()
        self._redraw()

    def _redraw(self) -> None:
        """A plan says how things stood then, so what is pinned or excluded now is read apart."""
        plan = self._subject.account and self._subject.account.plan
        self.set_rows(list(self._rows(plan)) if plan else [])
        refs = {entry.item.ref for entry in plan.ledger} if plan else set()
        if not refs <= self._asked:
            self._asked = refs
            self._subject.read(self, lambda assistant, _: messages_behind(assistant, refs), self._know)

    def _know(self, messages: Mapping[Ref, Message]) -> None:
        self._messages = messages
        self._redraw()

    def _rows(self, plan: Plan) -> Iterator[Row]:
        misses = [entry for entry in plan.ledger if entry.layer is Layer.RECALLED and not entry.fate.sent]
        for layer in prompt_order(plan):
            entries = [
                e for e in plan.ledger if e.layer is layer and (e.fate.sent or layer is not Layer.RECALLED)
            ]
            if layer is Layer.RECENT and plan.earlier:
                yield self._earlier(plan)
            yield self._layer(plan, layer, entries)
            if layer is Layer.RECALLED:
                entries.sort(key=_best_first)
            yield from self._items(layer, entries)
            if layer is Layer.RECALLED and misses:
                yield self._misses(len(misses))
                yield from self._items(NEAR_MISSES, misses)

    def _items(self, group: str, entries: Sequence[Entry]) -> list[Row]:
        return [self._item(entry) for entry in entries] if group in self._unfolded else []

    def _layer(self, plan: Plan, layer: Layer, entries: Sequence[Entry]) -> Row:
        used, budget = plan.used(layer), 0 if layer is Layer.QUESTION else plan.budgets[layer]
        counted = [entry for entry in entries if entry.reason is not Reason.PREFACE]
        sent, count = sum(entry.fate.sent for entry in counted), len(counted)
        title = self.tr("{0} ({1})") if sent == count else self.tr("{0} ({1} of {2})")
        return Row(
            layer,
            title.format(layer_word(layer), sent, count) if count else layer_word(layer),
            f"{used:,} / {budget:,}" if budget else f"{used:,}",
            layer_explanation(layer),
            layer=layer,
            heading=True,
            folded=layer not in self._unfolded if entries else None,
            filled=used / budget if budget else None,
            faint=not entries,
            tip=self.tr(
                "{0}\nThe figures are tokens used and budgeted. A layer may use what others leave."
            ).format(layer_explanation(layer)),
            press=(lambda: self.fold(layer)) if entries else None,
        )

    def _earlier(self, plan: Plan) -> Row:
        title = self.tr("1 earlier message") if plan.earlier == 1 else self.tr("{0:,} earlier messages")
        fate = plan.earlier_fate
        return Row(
            EARLIER,
            title.format(plan.earlier),
            fate=fate,
            heading=True,
            faint=True,
            tip=fate_explanation(fate),
        )

    def _misses(self, count: int) -> Row:
        note = self.tr("Found by the search, but not sent.")
        return Row(
            NEAR_MISSES,
            self.tr("Near misses ({0})").format(count),
            note=note,
            fate=Fate.DROPPED,
            heading=True,
            folded=NEAR_MISSES not in self._unfolded,
            tip=note,
            press=lambda: self.fold(NEAR_MISSES),
        )

    def _item(self, entry: Entry) -> Row:
        item, ref = entry.item, entry.item.ref
        deleted = item.source == DELETED and item.time is None
        stored = ref.id != UNSTORED and ref.kind is not Kind.INSTRUCTION and not deleted
        text = self.tr("(Deleted since)") if deleted else item.text[:TOOLTIP_CHARACTERS]
        if not text and entry.reason is Reason.QUESTION:
            text = self.tr("(Nothing typed yet)")
        who = one_line(speaker(item), 30)
        return Row(
            (entry.layer, ref, entry.reason),
            self.tr("{0}: {1}").format(who, one_line(text)) if who else one_line(text),
            joined(tokens(entry.tokens), self._score(entry)),
            reason_text(entry.reason),
            entry.fate,
            faint=deleted or not entry.fate.sent,
            wraps=entry.fate is Fate.RECALLED,
            tip=f"{reason_text(entry.reason)}\n\n{text}",
            deeds=tuple(self._deeds(entry)) if stored else (),
            press=(lambda: self._subject.open(ref)) if stored else None,
        )

    def _score(self, entry: Entry) -> str:
        if entry.item.score is None:
            return ""
        label = (
            self.tr("relevance {0:.2f}") if entry.layer is Layer.RECALLED else self.tr("importance {0:.2f}")
        )
        return label.format(entry.item.score)

    def _deeds(self, entry: Entry) -> Iterator[Deed]:
        subject, ref = self._subject, entry.item.ref
        if ref.kind is Kind.SUMMARY:
            yield Deed(Glyph.EDIT, self.tr("Open and edit"), lambda: subject.open(ref))
        if not (message := self._messages.get(ref)):
            return
        pinned, excluded = message.pinned, message.excluded
        yield Deed(Glyph.WHY, self.tr("Trace its path"), lambda: subject.explain_requested.emit(message.id))
        yield Deed(
            Glyph.EXCLUDE,
            self.tr("Include again") if excluded else self.tr("Exclude the message from future prompts"),
            lambda: subject.write(lambda assistant, _: assistant.store.exclude(message.id, not excluded)),
            excluded,
        )
        # A pin holds only in its message's own chat.
        if subject.chat and subject.chat[1] == message.chat_id and not excluded:
            yield Deed(
                Glyph.PIN,
                self.tr("Unpin") if pinned else self.tr("Pin the message to every prompt"),
                lambda: subject.write(
                    lambda assistant, _: assistant.store.messages.pin(message.id, not pinned)
                ),
                pinned,
            )


def _best_first(entry: Entry) -> tuple[bool, float]:
    """What came without a search leads, and the fixed preface comes last."""
    return entry.reason is Reason.PREFACE, -(1 if entry.item.score is None else entry.item.score)
