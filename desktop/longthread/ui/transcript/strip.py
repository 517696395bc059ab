"""The whole chat as a strip of cards, of which only those near the screen exist.

The scroll position is a message and a distance into it, so nothing here depends on the chat's length.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from longthread.ui.transcript.card import Card
from longthread.ui.transcript.parts import Toggle
from longthread.ui.transcript.rows import Fates, Row

GUESSED_HEIGHT = 140
PADDING = 14
PAGE = 40
ROWS_KEPT = 5 * PAGE
CARDS_KEPT = 30


class Strip:
    def __init__(self, count: int = 0) -> None:
        self.count = count
        self.rows: dict[int, Row] = {}
        self.cards: dict[int, Card] = {}
        self.asked: set[int] = set()
        self.opened: dict[int, set[Toggle]] = {}
        """By message id."""
        self.fates = Fates()
        self.top = 0
        self.offset = 0.0
        self.stuck = True
        """Follows the end of the chat as it grows."""
        self.shown: dict[int, float] = {}
        """The y of each position on screen."""
        self._width = 0

    def put(self, position: int, row: Row) -> None:
        if position in self.rows and self.rows[position].id != row.id:
            self.cards.pop(position, None)
        self.rows[position] = row
        self.asked.add(position)
        if row.state.live:
            # A reply that was watched as it came is not folded away when it ends.
            self.opened.setdefault(row.id, set()).add(Toggle.WHOLE_TEXT)

    def set_count(self, count: int) -> None:
        self.count = count
        self._keep(range(count), range(count))

    def go_to(self, position: int, offset: float = 0) -> None:
        self.top, self.offset, self.stuck = position, offset, False

    def seek(self, distance: float) -> None:
        position = max(0, bisect_right(range(self.count), distance, key=self.distance_to) - 1)
        self.go_to(position, distance - self.distance_to(position) - PADDING)

    def arrange(self, width: int, height: int) -> None:
        """Brings the scroll position within bounds and lays out what is on screen."""
        self._width = width
        self._heights: dict[int, float] = {}
        if not self.stuck:
            self._fill(height)
            # Rows that have not come yet may be much taller than guessed.
            known = all(position in self.rows for position in self.shown)
            self.stuck = known and not self.busy and self._end() <= height
        if self.stuck:
            self.top, self.offset = self.count, PADDING - height
            self._fill(height)

    @property
    def busy(self) -> bool:
        return any(card.busy for _, _, card in self.visible())

    def visible(self) -> Iterator[tuple[int, float, Card]]:
        return ((at, y, self.cards[at]) for at, y in self.shown.items() if at in self.cards)

    def position_at(self, y: float) -> int:
        return max((position for position, top in self.shown.items() if top <= y), default=self.top)

    def distance_to(self, position: int) -> float:
        """From the start of the chat, guessing the heights of the cards that do not exist."""
        errors = (card.height - GUESSED_HEIGHT for at, card in self.cards.items() if at < position)
        return position * GUESSED_HEIGHT + sum(errors)

    def take_missing(self) -> list[range]:
        """The runs of rows near the screen that nobody has been asked for yet."""
        start = max(0, (self.top - PAGE // 2) // PAGE * PAGE)
        stop = min(self.count, (self.top + len(self.shown) + PAGE // 2) // PAGE * PAGE + PAGE)
        runs = [list(run) for asked, run in groupby(range(start, stop), self.asked.__contains__) if not asked]
        self.asked.update(range(start, stop))
        return [range(run[0], run[-1] + 1) for run in runs]

    def forget_distant(self) -> None:
        end = self.top + len(self.shown)
        rows = range(self.top - ROWS_KEPT, end + ROWS_KEPT)
        self._keep(rows, range(self.top - CARDS_KEPT, end + CARDS_KEPT))

    def forget_unseen(self) -> None:
        seen = range(self.top, self.top + len(self.shown))
        self._keep(seen, seen)

    def _keep(self, rows: range, cards: range) -> None:
        self.rows = {
            at: row for at, row in self.rows.items() if at in rows or (row.state.live and at < self.count)
        }
        self.asked = {at for at in self.asked if at in rows or at in self.rows}
        self.cards = {at: card for at, card in self.cards.items() if at in cards}

    def _fill(self, height: int) -> None:
        self.top = min(self.top, self.count)
        while self.offset < 0 and self.top > 0:
            self.top -= 1
            self.offset += self._height(self.top)
        while self.top < self.count - 1 and self.offset >= self._height(self.top):
            self.offset -= self._height(self.top)
            self.top += 1
        self.offset = max(self.offset, -PADDING)
        self.shown = {}
        position, y = self.top, -self.offset
        while position < self.count and y < height:
            self.shown[position] = y
            position, y = position + 1, y + self._height(position)

    def _end(self) -> float:
        """The y at which the chat ends, if that is near."""
        last = self.count - 1
        if last in self.shown:
            return self.shown[last] + self._height(last) + PADDING
        return float("inf") if self.shown else 0

    def _height(self, position: int) -> float:
        row = self.rows.get(position)
        if row and position not in self._heights:
            card = self.cards[position] = self.cards.get(position) or Card(row.role)
            divider = position > 0 and position == self.fates.verbatim_from
            card.lay_out(row, self._width, self.opened.get(row.id, set()), divider)
            self._heights[position] = card.height
        return self._heights.get(position, GUESSED_HEIGHT)
