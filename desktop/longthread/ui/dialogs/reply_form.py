"""The settings that a chat may have its own of."""

from PySide6.QtWidgets import QWidget

from longthread.context.strategies import STRATEGIES
from longthread.ui.dialogs.fields import LARGEST, Form, SpinBox, choice, decimal, paragraph, switch, whole
from longthread.ui.layouts import column, holder
from longthread.ui.text import plain_label
from longthread.ui.theme import Look, em
from longthread.ui.vocabulary import strategy_explanation, strategy_word


class ReplyForm(Form):
    """Each method adds fields at their paths in `Settings`, and returns their widget."""

    def strategy(self) -> QWidget:
        field = choice({name: strategy_word(name) for name in STRATEGIES})
        about = plain_label(look=Look.BANNER, wrap=True)
        field.changed.connect(lambda: about.setText(strategy_explanation(field.get())))
        explanation = self.tr("How to choose what the model is told when a chat outgrows the window.")
        return holder(column(self.add("policy.strategy", self.tr("Strategy"), explanation, field), about))

    def system_prompt(self) -> QWidget:
        explanation = self.tr("Instructions that the model is given at the start of every prompt.")
        return self.add("system_prompt", self.tr("System prompt"), explanation, paragraph())

    def reasoning(self) -> QWidget:
        explanation = self.tr("Lets a model that can reason think before it answers. Slower.")
        return self.add("reasoning", self.tr("Reasoning"), explanation, switch())

    def sampling(self) -> QWidget:
        rows = (
            self.add(
                "sampling.temperature",
                self.tr("Temperature"),
                self.tr("Low is steady and precise; high is varied."),
                decimal(0, 2),
            ),
            self.add(
                "sampling.top_p",
                self.tr("Top P"),
                self.tr("Picks among the likeliest tokens that add up to this probability."),
                decimal(0.01, 1),
            ),
            self.add(
                "sampling.top_k",
                self.tr("Top K"),
                self.tr("Picks among this many of the likeliest tokens; 0 sets no limit."),
                whole(SpinBox(0, 1000, 5)),
            ),
            self.add(
                "sampling.min_p",
                self.tr("Min P"),
                self.tr("Ignores tokens less likely than this fraction of the likeliest."),
                decimal(0, 1),
            ),
            self.add(
                "sampling.repeat_penalty",
                self.tr("Repeat penalty"),
                self.tr("Above 1, the model is steered away from repeating itself."),
                decimal(1, 2),
            ),
            self.add(
                "sampling.seed",
                self.tr("Seed"),
                self.tr("A fixed seed makes the same random choices each time."),
                whole(SpinBox(0, LARGEST, 1), self.tr("Random")),
            ),
        )
        return holder(column(*rows, spacing=em()))
