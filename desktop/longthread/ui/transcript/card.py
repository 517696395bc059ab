"""Where everything in one message goes. Points are relative to the top left of its column."""

import math
from collections.abc import Set

from PySide6.QtCore import QCoreApplication, QPointF, QRectF
from PySide6.QtGui import QFontMetricsF

from longthread.context.items import Role
from longthread.ui import theme
from longthread.ui.icons import Glyph
from longthread.ui.text import one_line
from longthread.ui.transcript import labels
from longthread.ui.transcript.body import Body, Piece
from longthread.ui.transcript.parts import (
    WRAPPED,
    Button,
    Command,
    Fill,
    Jump,
    Label,
    Placed,
    Toggle,
    width_of,
)
from longthread.ui.transcript.rows import Action, Row, State
from longthread.ui.transcript.splitting import read_markdown, read_plain

FOLD_REPLY_EMS = 120
FOLD_OTHER_EMS = 12
NOTICE_CHARACTERS = 600
REMEDIES = (Action.CONTINUE, Action.RETRY)
SWITCHES = (Action.PREVIOUS_BRANCH, Action.NEXT_BRANCH)


class Card:
    def __init__(self, role: Role) -> None:
        self.body = Body(read_markdown if role is Role.ASSISTANT else read_plain)
        self._reasoning = Body(read_plain)
        self._made_for: object = None
        self.busy = False
        """The text is not all laid out yet: call `lay_out` again."""

    def lay_out(self, row: Row, width: float, opened: Set[Toggle], divider: bool) -> None:
        """Does nothing unless something changed. `divider` marks the start of word-for-word history."""
        wanted = (row, width, frozenset(opened), divider)
        if wanted == self._made_for and not self.busy:
            return
        self._made_for, self.row, self.width, self.busy = wanted, row, width, False
        self._colours, self._small, self._side = theme.colours(), theme.font(theme.SMALL), Button.side()
        self.backdrop: list[Fill | Label] = []
        self.texts: list[Placed] = []
        self.buttons: list[Button] = []
        self.height: float = theme.em(0.4)
        if divider:
            self._add_divider()
        self.top = self.height
        self._add_heading()
        self._add_reasoning(Toggle.REASONING in opened)
        self._add_text(Toggle.WHOLE_TEXT in opened)
        self._add_notice()
        self._add_sources()
        self.bottom = self.height
        self._add_footer()
        self.height = math.ceil(self.height)

    def button_at(self, point: QPointF) -> Button | None:
        return next((button for button in self.buttons if button.rect.contains(point)), None)

    def link_at(self, point: QPointF) -> str:
        under = (text for text in self.texts if text.rect.contains(point))
        return next((text.piece.link_at(point - text.rect.topLeft()) for text in under), "")

    def _line(self, x: float, width: float) -> QRectF:
        return QRectF(x, self.height, width, self._side)

    def _add_link(self, x: float, command: Command, name: str, glyph: Glyph, fill: str = "") -> None:
        rect = self._line(x, min(Button.width_for(name), self.width - x))
        self.buttons.append(Button(rect, command, name, glyph, self._colours.link, fill))

    def _add_divider(self) -> None:
        words = QCoreApplication.translate("Transcript", "Word-for-word history begins here")
        link = QCoreApplication.translate("Transcript", "See summaries")
        end = self.width - Button.width_for(link)
        span = min(width_of(words, self._small), end)
        rule = QRectF(span + 12, self.height + self._side // 2, max(0, end - span - 20), 1)
        self.backdrop.append(Label(self._line(0, span), words, self._colours.muted, self._small))
        self.backdrop.append(Fill(rule, self._colours.outline, 0))
        self._add_link(end, Jump.SUMMARIES, link, Glyph.CHEVRON_UP)
        self.height += self._side + theme.em()

    def _add_heading(self) -> None:
        name, bold = one_line(labels.speaker(self.row)), theme.font(0.93, bold=True)
        span = min(width_of(name, bold), self.width / 3)
        rest = self._line(span + 10, self.width - span - theme.em(8))
        self.backdrop.append(Label(self._line(0, span), name, self._colours.text, bold))
        self.backdrop.append(Label(rest, labels.details(self.row), self._colours.muted, self._small))
        self.height += self._side

    def _add_reasoning(self, shown: bool) -> None:
        if not self.row.reasoning:
            return
        name = QCoreApplication.translate("Transcript", "Reasoning")
        if self.row.state.live and not self.row.text:
            name = QCoreApplication.translate("Transcript", "Reasoning…")
        glyph = Glyph.CHEVRON_DOWN if shown else Glyph.CHEVRON_RIGHT
        rect = self._line(-6, Button.width_for(name))
        self.buttons.append(Button(rect, Toggle.REASONING, name, glyph, self._colours.muted))
        self.height += self._side
        if shown:
            top = self.height
            self._reasoning.set_text(self.row.reasoning.strip())
            self._add_body(self._reasoning, theme.em(1.5), math.inf, self._colours.muted)
            self.backdrop.append(Fill(QRectF(7, top, 2, self.height - top), self._colours.border, 1))
            self.height += theme.em(0.6)

    def _add_text(self, whole: bool) -> None:
        if not self.row.text:
            return
        reply = self.row.role is Role.ASSISTANT
        fold = math.inf if whole else theme.em(FOLD_REPLY_EMS if reply else FOLD_OTHER_EMS)
        top, layer, inset = self.height, len(self.backdrop), 0 if reply else theme.em()
        self.height += inset * 4 // 7
        self.body.set_text(self.row.text)
        self._add_body(self.body, inset, fold, self._colours.text)
        if not whole and not self.body.complete and not self.busy:
            name = QCoreApplication.translate("Transcript", "Show all ({count} characters)")
            self.height += theme.em(0.4)
            name = name.format(count=f"{len(self.row.text):,}")
            self._add_link(inset - 6, Toggle.WHOLE_TEXT, name, Glyph.CHEVRON_DOWN)
            self.height += self._side
        self.height += inset * 6 // 7
        if not reply:
            colour = self._colours.accent_soft if self.row.role is Role.USER else self._colours.panel
            self.backdrop.insert(layer, Fill(QRectF(0, top, self.width, self.height - top), colour))

    def _add_body(self, body: Body, inset: int, limit: float, ink: str) -> None:
        self.busy |= body.lay_out(self.width - 2 * inset, limit)
        runs: list[list[Piece]] = []
        for piece in body.pieces:
            if runs and piece.block.joined:
                runs[-1].append(piece)
            else:
                runs.append([piece])
        for index, run in enumerate(runs):
            self.height += theme.em(0.7) if index else 0
            if run[0].is_code:
                self._add_code(run, ink)
            else:
                self._place(run, inset, ink)

    def _place(self, run: list[Piece], x: float, ink: str) -> None:
        for piece in run:
            self.texts.append(Placed(QRectF(x, self.height, self.width - x, piece.height), piece, ink))
            self.height += math.ceil(piece.height)

    def _add_code(self, run: list[Piece], ink: str) -> None:
        first, top, muted = run[0], self.height, self._colours.muted
        name, x = QCoreApplication.translate("Transcript", "Copy code"), first.indent + first.padding
        self.height += 4
        span = Button.width_for(name)
        self.buttons.append(Button(self._line(self.width - span - 4, span), first, name, Glyph.COPY, muted))
        language = Label(self._line(x, self.width / 2), first.block.language or "", muted, self._small)
        self.height += self._side
        self._place(run, x, ink)
        self.height += first.padding
        panel = QRectF(first.indent, top, self.width - first.indent, self.height - top)
        self.backdrop += [Fill(panel, self._colours.panel), language]

    def _add_notice(self) -> None:
        if not (words := one_line(labels.notice(self.row), NOTICE_CHARACTERS)):
            return
        remedy = next((action for action in self.row.actions if action in REMEDIES), None)
        if remedy is None:
            self.backdrop.append(Label(self._line(0, self.width), words, self._colours.muted, theme.font()))
            self.height += self._side
        else:
            self._add_banner(words, remedy)

    def _add_banner(self, words: str, remedy: Action) -> None:
        colours, name, pad = self._colours, labels.action_name(remedy, self.row), theme.em(0.5)
        fill, ink = {
            State.FAILED: (colours.danger_soft, colours.danger),
            State.ONLY_REASONING: (colours.warning_soft, colours.warning),
        }.get(self.row.state, (colours.panel, colours.muted))
        end, top = self.width - Button.width_for(name) - pad, self.height + 1.5 * pad
        area = QRectF(2 * pad, top + pad, end - 4 * pad, 0)
        area.setHeight(
            max(self._side, QFontMetricsF(self._small).boundingRect(area, WRAPPED, words).height())
        )
        self.backdrop.append(Fill(QRectF(0, top, self.width, area.height() + 2 * pad), fill))
        self.backdrop.append(Label(area, words, ink, self._small, WRAPPED))
        self.height = area.center().y() - self._side / 2
        self._add_link(end, remedy, name, labels.GLYPHS[remedy], colours.raised)
        self.height = area.bottom() + pad

    def _add_sources(self) -> None:
        if not self.row.sources:
            return
        x, gap = 0.0, theme.em(0.45)
        self.height += theme.em(0.7)
        for source in self.row.sources:
            name = one_line(source.label, 48)
            if x and x + Button.width_for(name) > self.width:
                x, self.height = 0, self.height + self._side + gap
            self._add_link(x, source, name, Glyph.DOCUMENT, self._colours.panel)
            x += Button.width_for(name) + gap
        self.height += self._side

    def _add_footer(self) -> None:
        row, x = self.row, 0.0
        self.height += 3
        if row.branches > 1:
            self._add_action(-6, Action.PREVIOUS_BRANCH)
            x = self._add_caption(self._side - 4, f"{row.branch + 1}/{row.branches}") + 2
            self._add_action(x, Action.NEXT_BRANCH)
            x += self._side + 8
        if row.tokens_per_second:
            speed = QCoreApplication.translate("Transcript", "{speed} tokens/s")
            self._add_caption(x, speed.format(speed=f"{row.tokens_per_second:.1f}"))
        shy = [action for action in row.actions if action not in REMEDIES + SWITCHES]
        for index, action in enumerate(shy):
            self._add_action(self.width - (len(shy) - index) * self._side, action)
        self.height += self._side

    def _add_caption(self, x: float, words: str) -> float:
        rect = self._line(x, width_of(words, self._small))
        self.backdrop.append(Label(rect, words, self._colours.muted, self._small))
        return rect.right()

    def _add_action(self, x: float, action: Action) -> None:
        colour = self._colours.muted if action in self.row.actions else self._colours.outline
        name, rect = labels.action_name(action, self.row), self._line(x, self._side)
        shy = action not in SWITCHES
        self.buttons.append(Button(rect, action, name, labels.GLYPHS[action], colour, shy=shy))
