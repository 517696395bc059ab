from datetime import date

import pytest

from longthread.context.items import Role, Turn
from longthread.errors import ModelError
from longthread.inference.template import CHATML, ChatTemplate, fill

EACH = "{% for m in messages %}[{{ m.role }}]{{ m.content | trim }}[end]{% endfor %}"
OPEN = "{% if add_generation_prompt %}[assistant]{% endif %}"
ALTERNATING = (
    "{% for m in messages %}{% if (m.role == 'user') != (loop.index0 is even) %}"
    "{{ raise_exception('roles must alternate') }}{% endif %}{% endfor %}" + EACH + OPEN
)
TEMPLATES = {
    "chatml": CHATML,
    "alternating": ALTERNATING,
    "ignores the system": EACH.replace("in messages", "in messages if m.role != 'system'") + OPEN,
    "system first, user needed": (
        "{% set roles = messages | map(attribute='role') | list %}"
        "{% if 'system' in roles[1:] or 'user' not in roles %}{{ raise_exception('no') }}{% endif %}"
        + EACH
        + OPEN
    ),
    "switches reasoning": (
        "{% for m in messages %}[{{ m.role }}]{{ m.content.split('</think>')[-1] }}[end]{% endfor %}"
        + OPEN
        + "{% if add_generation_prompt and not enable_thinking %}<think></think>{% endif %}"
    ),
    "opens reasoning": EACH + OPEN + "{% if add_generation_prompt %}<think>{% endif %}",
    "prints the date": "{{ strftime_now('%Y') }}" + EACH + OPEN,
    "marks replies": "{% generation %}" + EACH + "{%- endgeneration -%}" + OPEN,
}
SYSTEM = Turn(Role.SYSTEM, "Be brief.")
CHAT = [
    SYSTEM,
    Turn(Role.USER, "  {{ 1/0 }} @@turn0@@ "),
    Turn(Role.ASSISTANT, "a</think>b"),
    Turn(Role.USER, "?"),
]


def render(source, turns, reasoning=False, reply=True):
    return fill(ChatTemplate(source).frame(turns, reasoning=reasoning, reply=reply), turns)


@pytest.mark.parametrize("name", TEMPLATES)
def test_content_arrives_as_written_and_every_start_is_a_prefix(name):
    whole = render(TEMPLATES[name], CHAT)
    assert all(whole.count(turn.content) == 1 for turn in CHAT)
    for length in range(1, len(CHAT) + 1):
        start = render(TEMPLATES[name], CHAT[:length], reply=False)
        assert whole.startswith(start)
        assert start.endswith(CHAT[length - 1].content)


def test_a_refused_system_turn_joins_the_first_user_turn():
    assert render(ALTERNATING, [SYSTEM, Turn(Role.USER, "Hi")]) == "[user]Be brief.\n\nHi[end][assistant]"


def test_a_template_s_own_refusal_is_passed_on():
    with pytest.raises(ModelError, match="roles must alternate"):
        render(ALTERNATING, [Turn(Role.ASSISTANT, "Hi")])


def test_only_a_template_that_takes_the_switch_offers_it():
    switchable = [name for name, source in TEMPLATES.items() if ChatTemplate(source).can_switch_reasoning]
    assert switchable == ["switches reasoning"]
    assert render(TEMPLATES["switches reasoning"], CHAT, reasoning=True).endswith("[assistant]")


def test_the_date_is_today():
    assert render(TEMPLATES["prints the date"], CHAT).startswith(str(date.today().year))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{% for %}", "cannot be read"),
        ("{{ messages[-1].content }}", "drops, repeats or reorders"),
        ("{{ messages.__class__.__name__ }}" + EACH, "unsafe"),
    ],
)
def test_an_unusable_template_is_named(source, cause):
    with pytest.raises(ModelError, match=cause):
        ChatTemplate(source)
