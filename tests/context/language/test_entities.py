import pytest

from longthread.context.language.entities import key_items


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Yesterday I met Ana Silva in São Paulo.", ["Ana Silva", "São Paulo"]),
        ("Flight BA249 leaves on 3 June 2023 at 9:30.", ["BA249", "3 June 2023", "9:30"]),
        ("It costs $2,000.50, or 15% less on Friday.", ["$2,000.50", "15%", "Friday"]),
        ("locker code zqx7741vole, mail a.b@example.com", ["zqx7741vole", "a.b@example.com"]),
        ("Mara said Dr. Lee uses SQLite and an iPhone.", ["Mara", "Lee", "SQLite", "iPhone"]),
        ("Thanks! Sounds great. I'm glad.", []),
        (
            "张伟3月5日去杭州，花了2000元，电话010-85001234。",
            ["张伟", "3月5日", "杭州", "2000元", "010-85001234"],
        ),
        ("好的，谢谢，明白了。", []),
    ],
)
def test_key_items(text, items):
    assert key_items(text) == items
