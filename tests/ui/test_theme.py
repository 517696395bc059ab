import pytest
from PySide6.QtGui import QColor, QTextDocumentFragment

from longthread.context.plan import Fate, Layer
from longthread.ui import icons, text, theme, vocabulary


def luminance(colour):
    linear = [((part + 0.055) / 1.055) ** 2.4 for part in QColor(colour).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_colours_are_legible(colours):
    for ink in (colours.text, colours.muted, colours.link, colours.danger, *colours.fates.values()):
        low, high = sorted((luminance(ink), luminance(colours.panel)))
        assert high / low >= 4.5, ink


def test_icons_follow_a_live_switch(qapp):
    look, every = theme.Theme(qapp, theme.Scheme.DARK), [icons.icon(glyph) for glyph in icons.Glyph]
    dark = [icon.pixmap(24).toImage() for icon in every]
    look.apply(theme.Scheme.LIGHT)
    assert theme.colours() is theme.LIGHT
    assert all(icon.pixmap(24).toImage() != before for icon, before in zip(every, dark, strict=True))


def test_every_fate_and_layer_has_its_own_word():
    assert len({vocabulary.fate_word(fate) for fate in Fate}) == len(Fate)
    assert len({vocabulary.layer_word(layer) for layer in Layer}) == len(Layer)


def test_a_tooltip_shows_markup_as_text(qapp):
    typed = "<b>a</b> & <img src=x>"
    assert QTextDocumentFragment.fromHtml(text.tooltip(typed)).toPlainText() == typed


def test_a_new_font_size_reaches_old_and_new_widgets_without_a_new_style_sheet(qapp, qtbot):
    def labels():
        made = [text.plain_label("a", look) for look in (None, theme.Look.TITLE, theme.Look.CAPTION)]
        for label in made:
            qtbot.addWidget(label)
            label.show()
        return made

    look = theme.Theme(qapp, theme.Scheme.LIGHT, 12)
    old, sheet = labels(), qapp.styleSheet()
    look.apply(theme.Scheme.LIGHT, 20)
    assert qapp.styleSheet() == sheet
    look.apply(theme.Scheme.DARK, 20)
    for made in (old, labels()):
        fonts = [(label.font().pixelSize(), label.font().bold()) for label in made]
        assert fonts == [(20, False), (30, True), (17, False)]
    look.apply(theme.Scheme.LIGHT)
