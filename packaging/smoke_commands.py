"""Every command once. Each is imported only when it runs, so only running it shows what a bundle lacks."""

import json
from pathlib import Path

from smoke_user import User, expect

TRANSCRIPT = [
    {"role": "user", "content": "I am allergic to peanuts. 我住在杭州。"},
    {"role": "assistant", "content": "Noted."},
    {"probe": "What am I allergic to?", "expect": ["peanuts"]},
]
# Telling its encoding takes data files that a bundle could lack.
NOTE = "会议改到星期五下午三点，地点不变。"
REPORT = "report.html"


def commands(model: str) -> list[tuple[list[str], str]]:
    """In the order to run them, each with a text that it must print."""
    return [
        (["--version"], "Longthread"),
        (["doctor"], "llama-cpp-python"),
        (["models", "list"], model),
        (["import", "chat.jsonl", "--no-vectors"], "Imported 2 messages"),
        (["search", "allergies", "--json"], "peanuts"),
        (["facts", "add", "我对花生过敏。"], ""),
        # Judging a move takes place names from data files that a bundle could lack.
        (["facts", "add", "We moved to Vienna."], ""),
        (["facts", "list"], "花生"),
        (["docs", "add", "note.txt", "--no-vectors"], "Added 1 document"),
        (["search", "会议"], NOTE),
        (["docs", "list"], "notes.pdf"),
        (["spaces", "list"], "Personal"),
        (["ask", "/calc 6*7", "--chat", "sums", "--model", model], "42"),
        (["backup", "saved.backup"], "Saved"),
        (["chats", "delete", "sums", "--yes"], ""),
        (["restore", "saved.backup"], "Restored"),
        (["export", "--chat", "sums"], "42"),
        (["replay", "chat.jsonl", "--model", model, "--check", "--json"], "peanuts"),
        (["compare", "trip.zh", "--strategy", "layered", "--model", model, "--html", REPORT], "layered"),
    ]


def check_commands(app: Path, user: User, model: str) -> None:
    user.save("chat.jsonl", "\n".join(map(json.dumps, TRANSCRIPT)).encode())
    user.save("note.txt", NOTE.encode("gb18030"))
    for arguments, printed in commands(model):
        expect(printed in user.run(app, *arguments), f"longthread {' '.join(arguments)}")
    expect("layered" in (user.home / REPORT).read_text(encoding="utf-8"), "the report is written")
