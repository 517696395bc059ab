"""`models` and `doctor`."""

from longthread.cli import models
from longthread.inference.catalogue import CATALOGUE, STARTER


def test_get_fetches_the_model_and_the_embedder(bare, monkeypatch):
    monkeypatch.setattr(models, "fetch_model", lambda *_: bare.install_model())
    monkeypatch.setattr(models, "fetch_embedder", lambda *_: bare.install_embedder())
    assert len(bare("models", "get", STARTER.name).err.splitlines()) == 2
    again = bare("models", "get", STARTER.name)
    assert (again.status, again.err) == (0, "")
    assert STARTER.file in again.out


def test_get_says_when_it_is_converting(bare, monkeypatch):
    bare.install_embedder()
    monkeypatch.setattr(models, "fetch_model", lambda name, meter, stop, say: say() or bare.install_model())
    assert bare("models", "get", STARTER.name).err.endswith(f"Converting {STARTER.name} to GGUF.\n")


def test_an_unknown_name_is_refused(cli):
    assert cli("models", "get", "gpt").err.startswith("Unknown model gpt")
    assert cli("models", "use", "gpt").refused(STARTER.name)


def test_any_listed_model_can_be_used(cli):
    cli.install_model("mine.gguf")
    assert cli("models", "use", "mine").status == 0
    listed = {model["name"]: model for model in cli("models", "list", "--json").json}
    assert listed.keys() == {"mine", *(model.name for model in CATALOGUE)}
    assert [name for name, model in listed.items() if model["default"]] == ["mine"]
    assert {name for name, model in listed.items() if model["path"]} == {"mine", STARTER.name}


def test_doctor_reports_and_creates_nothing(cli, home):
    found = {finding["name"]: finding["value"] for finding in cli("doctor", "--json").json}
    assert (found["Data folder"], found["Model in use"]) == (str(home), STARTER.name)
    assert found["llama-cpp-python"][0].isdigit()
    assert found["CPU features"]
    assert not home.exists()


def test_doctor_names_damaged_settings(cli, home):
    cli("facts", "add", "The boat is green.")
    (home / "settings.json").write_text("{")
    result = cli("doctor")
    assert result.refused("problem with: Settings.")
    assert "ok, " in result.out
