import pytest

KEY = "The spare key is under the blue gnome."


@pytest.fixture
def talk(transcript, small_talk):
    probes = [{"probe": "Where is the spare key?", "expect": [KEY]}, {"probe": "Hi", "expect": ["unsaid"]}]
    return transcript(KEY, {"role": "assistant", "content": "Fine."}, *small_talk, *probes)


def test_json_has_one_line_for_each_probe(cli, talk):
    result = cli("replay", talk, "--window", 512, "--reply", 64, "--json")
    found, missed = result.lines
    assert (result.status, found["passed"], missed["passed"]) == (0, True, False)
    assert found["probe"] == "Where is the spare key?"
    assert KEY in found["prompt"]
    assert 0 < found["prompt_tokens"] <= 512 - 64


def test_the_strategy_decides(cli, talk):
    assert not cli("replay", talk, "--window", 512, "--strategy", "sliding", "--json").lines[0]["passed"]


def test_extractive_summaries_need_only_the_vocabulary(cli, talk):
    cli("replay", talk, "--window", 512)
    assert (cli.loads[-1]["vocabulary_only"], cli.model.prompts, cli.model.reads) == (True, [], [])
    cli("replay", talk, "--window", 512, "--summaries", "model")
    assert not cli.loads[-1]["vocabulary_only"]
    assert cli.model.prompts


def test_only_check_makes_a_failed_probe_an_error(cli, talk, transcript):
    table = cli("replay", talk)
    assert table.status == 0
    assert [line.split()[0] for line in table.out.splitlines() if line] == ["RESULT", "pass", "FAIL", "1"]
    assert cli("replay", talk, "--check").refused("1 of 2 probes failed")
    assert cli("replay", transcript(KEY, {"probe": "Key?", "expect": [KEY]}), "--check").status == 0


def test_it_leaves_the_users_data_and_settings_alone(cli, talk, home):
    before = cli("replay", talk, "--json").out
    assert not home.exists()
    home.mkdir()
    (home / "settings.json").write_text('{"system_prompt": "Be a pirate."}')
    assert cli("replay", talk, "--json").out == before


def test_a_bad_line_is_named(cli, transcript):
    assert cli("replay", transcript("Hi", {"role": "user"})).refused('line 2: "content" is missing')
