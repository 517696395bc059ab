"""The one translated word for each of the engine's terms."""

from PySide6.QtCore import QCoreApplication

from longthread.context.plan import Fate, Layer, Reason
from longthread.context.strategies import STRATEGIES


def fate_word(fate: Fate) -> str:
    return {
        Fate.KEPT: QCoreApplication.translate("Fate", "Kept"),
        Fate.SUMMARIZED: QCoreApplication.translate("Fate", "Summarized"),
        Fate.RECALLED: QCoreApplication.translate("Fate", "Recalled"),
        Fate.SHORTENED: QCoreApplication.translate("Fate", "Shortened"),
        Fate.DROPPED: QCoreApplication.translate("Fate", "Dropped"),
    }[fate]


def fate_explanation(fate: Fate) -> str:
    return {
        Fate.KEPT: QCoreApplication.translate("Fate", "The model was given this word for word."),
        Fate.SUMMARIZED: QCoreApplication.translate("Fate", "The model was given a summary instead."),
        Fate.RECALLED: QCoreApplication.translate("Fate", "Brought back because it bears on the question."),
        Fate.SHORTENED: QCoreApplication.translate("Fate", "The model was given only part of this."),
        Fate.DROPPED: QCoreApplication.translate("Fate", "The model was not given this. It is still saved."),
    }[fate]


def layer_word(layer: Layer) -> str:
    return {
        Layer.SYSTEM: QCoreApplication.translate("Layer", "System"),
        Layer.STATE: QCoreApplication.translate("Layer", "State"),
        Layer.SUMMARIES: QCoreApplication.translate("Layer", "Summaries"),
        Layer.RECENT: QCoreApplication.translate("Layer", "Recent"),
        Layer.RECALLED: QCoreApplication.translate("Layer", "Recalled"),
        Layer.QUESTION: QCoreApplication.translate("Layer", "Question"),
    }[layer]


def layer_explanation(layer: Layer) -> str:
    return {
        Layer.SYSTEM: QCoreApplication.translate("Layer", "Tells the model how to behave."),
        Layer.STATE: QCoreApplication.translate("Layer", "Facts about you, the task and your pins."),
        Layer.SUMMARIES: QCoreApplication.translate("Layer", "Short versions of turns that no longer fit."),
        Layer.RECENT: QCoreApplication.translate("Layer", "The latest turns, word for word."),
        Layer.RECALLED: QCoreApplication.translate("Layer", "Passages looked up for this question only."),
        Layer.QUESTION: QCoreApplication.translate("Layer", "The message that the model is answering."),
    }[layer]


def reason_text(reason: Reason) -> str:
    """The English is the engine's, so lupdate cannot see it: the "Reason" context is filled from the enum."""
    return QCoreApplication.translate("Reason", reason.value)


def strategy_word(name: str) -> str:
    return {
        "full": QCoreApplication.translate("Strategy", "Full"),
        "sliding": QCoreApplication.translate("Strategy", "Sliding"),
        "head-tail": QCoreApplication.translate("Strategy", "Head and tail"),
        "importance": QCoreApplication.translate("Strategy", "Importance"),
        "summary": QCoreApplication.translate("Strategy", "Summary"),
        "retrieval": QCoreApplication.translate("Strategy", "Retrieval"),
        "layered": QCoreApplication.translate("Strategy", "Layered"),
    }[name]


def strategy_explanation(name: str) -> str:
    """As with reasons, the English is the engine's: it joins the "Strategy" context from `STRATEGIES`."""
    return QCoreApplication.translate("Strategy", STRATEGIES[name].description)
