import re
from dataclasses import replace
from html.parser import HTMLParser
from threading import Event

import pytest
from otters import otters

from longthread.assistant.lab import Lab
from longthread.assistant.runtime import Runtime
from longthread.assistant.settings import Settings
from longthread.errors import StorageError
from longthread.exchange.report import save_report, write_report
from longthread.ui.theme import DARK, LIGHT

MARKUP = '"></title><img src=x><script>{{ 7 * 7 }}</script>'


@pytest.fixture
def comparison(monkeypatch, tmp_path):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))
    conversation = replace(otters(question=f"Am I allergic to anything? {MARKUP}"), title=f"水獭 {MARKUP}")
    policies = (Settings().with_policy(window=512, strategy=name) for name in ("sliding", "layered"))
    runs = [Lab(Runtime()).run(conversation, each, Event(), lambda *_: None) for each in policies]
    return conversation, [replace(run, answers={30: MARKUP}) for run in runs]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.names, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}

    def handle_data(self, data):
        self.text += data


def test_text_stays_text_and_nothing_is_loaded(comparison, tmp_path):
    save_report(path := tmp_path / "report.html", *comparison)
    page = Page(path.read_text("utf-8"))
    assert not page.names & {"script", "img", "link", "src", "href"}
    assert f"水獭 {MARKUP}" in page.text
    assert f"“{MARKUP}”" in page.text
    assert not re.search(r"url\(|@import|https?:", page.text)


def test_it_gives_the_scores_the_reasons_and_the_caveats(comparison):
    text = Page(write_report(*comparison)).text
    for expected in ("0 of 1", "1 of 1", "Older than the window has room for", "estimates", "words only"):
        assert expected in text


@pytest.mark.parametrize("colours", [LIGHT, DARK])
def test_fates_and_layers_have_the_windows_colours(comparison, colours):
    page = write_report(*comparison)
    for fate, colour in colours.fates.items():
        assert f"--fate-{fate}: {colour}" in page
    for layer, colour in colours.layers.items():
        assert f"--layer-{layer}: {colour}" in page


def test_a_place_that_cannot_be_written_is_named(comparison, tmp_path):
    with pytest.raises(StorageError, match="missing"):
        save_report(tmp_path / "missing" / "report.html", *comparison)
