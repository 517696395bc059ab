import json
from unittest.mock import Mock

import pytest
from otters import ALLERGY, otters_file

from longthread.cli import run, terminal
from longthread.context.strategies import STRATEGIES


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path):
    monkeypatch.setenv("LONGTHREAD_MODELS", str(tmp_path))


def test_it_scores_every_strategy_with_nothing_downloaded(tmp_path, capsys, home):
    report = tmp_path / "report.html"
    assert run(["compare", str(otters_file(tmp_path)), "--window", "512", "--html", str(report)]) == 0
    out, err = capsys.readouterr()
    assert [line.split()[0] for line in out.splitlines()[1:8]] == list(STRATEGIES)
    assert "FAIL  sliding" in out and "pass  layered" in out
    assert "estimates" in err and "words only" in err
    assert ALLERGY in report.read_text("utf-8")
    assert not list(home.glob("*.db*"))


def test_a_scenario_as_json(capsys):
    assert run(["compare", "trip.zh", "--strategy", "sliding", "--reply", "100", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    (sliding,) = result["strategies"]
    assert (result["window"], result["reply"], result["counted_by"]) == (1024, 100, None)
    assert sliding["passed"] == sum(probe["passed"] for probe in sliding["probes"])
    assert 0 < sliding["mean_tokens_anew"] < sliding["mean_prompt_tokens"] <= 924


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["tirp"], "neither a file nor a scenario"),
        (["trip", "--window", "0"], "at least 512"),
        (["trip", "--model", "absent.gguf"], "no model file"),
        (["trip", "--strategy", "sliding", "--answers"], "not downloaded"),
        (["otters.jsonl", "--html", "otters.jsonl"], "overwrite"),
    ],
)
def test_bad_input_is_named(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(otters_file(tmp_path).parent)
    assert run(["compare", *arguments]) in (1, 2)
    assert cause in capsys.readouterr().err


@pytest.mark.real
def test_the_real_model_counts_and_answers(starter_path, tmp_path, capsys):
    arguments = ["--model", str(starter_path), "--strategy", "sliding", "--reply", "8", "--answers", "--json"]
    assert run(["compare", str(otters_file(tmp_path, turns=2)), *arguments]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["counted_by"] and result["strategies"][0]["probes"][0]["answer"]


def test_the_report_is_written_though_the_output_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(terminal, "show", Mock(side_effect=BrokenPipeError))
    run(["compare", str(otters_file(tmp_path, turns=2)), "--html", str(tmp_path / "report.html")])
    assert (tmp_path / "report.html").exists()
