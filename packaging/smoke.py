"""Uses an installed Longthread as a new user would: smoke.py EXECUTABLE, or as root smoke.py PACKAGE.deb"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from project import SetupError, say, step, succeeds, venv_program
from smoke_commands import check_commands
from smoke_user import User, expect, new_user, screen

AWKWARD_NAME = "tést dir"
STARTS_TIMED = 5
SECRET = "The spare key is under the blue gnome."
SECRET_BY_MEANING = (
    "备用钥匙放在哪里？"  # It shares no word with the secret, so only the embedder can find it.
)
PDF_SENTENCE = "The harbour gate code is 48213."
DEB_FOLDER = Path("/opt/longthread")
DEB_COMMAND = Path("/usr/bin/longthread")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", type=Path)
    parser.add_argument("--model", default="smollm2-135m", help="the catalogue model to chat with")
    parser.add_argument("--offline", action="store_true", help="fetch nothing: the models must be bundled")
    options = parser.parse_args()
    check = check_deb if options.target.suffix == ".deb" else check_app
    with tempfile.TemporaryDirectory() as folder, screen() as display:
        Path(folder).chmod(0o755)
        user = new_user(Path(folder, AWKWARD_NAME), display)
        check(options.target.absolute(), user, options.model, options.offline)
    say("The smoke test passed.")


def check_deb(package: Path, user: User, model: str, offline: bool) -> None:
    expect(not DEB_FOLDER.exists(), "Longthread is not installed yet, so this test may remove it")
    step("Installing the package", "apt-get", "install", "--yes", "--no-install-recommends", package)
    try:
        check_app(DEB_COMMAND, user, model, offline)
        moved = shutil.copytree(DEB_FOLDER, user.home.with_name(f"{AWKWARD_NAME} app"), symlinks=True)
        data = _contents(user.data)
    finally:
        succeeds("apt-get", "purge", "--yes", "longthread")
    expect(not DEB_FOLDER.exists(), "removing the package removes the program")
    expect(bool(data) and _contents(user.data) == data, "removing the package leaves the user's data")
    say("==> The same folder, from a path with spaces and accents")
    expect(user.seconds_to_window(moved / "longthread") > 0, "the window opens")
    check_reply(moved / "longthread", user, model)
    check_recall(moved / "longthread", user)


def check_app(app: Path, user: User, model: str, offline: bool) -> None:
    if not offline:
        user.run(app, "models", "get", model)
    check_reply(app, user, model)
    check_recall(app, user)
    check_pdf(app, user, model)
    check_commands(app, user, model)
    say(f"Start to window, frozen: {_median_start(app, user):.2f} s")
    if venv_program("longthread").exists():
        developer = user.as_caller(user.home.with_name("developer"))
        say(f"Start to window, from source: {_median_start(venv_program('longthread'), developer):.2f} s")


def check_reply(app: Path, user: User, model: str) -> None:
    turn = _ask(app, user, model, SECRET, chat="keys")
    expect(bool(turn["reply"].strip()), f"the model replies: {turn['reply']!r}")


def check_recall(app: Path, user: User) -> None:
    expect(SECRET in user.run(app, "search", SECRET_BY_MEANING, "--json"), "a message is found by meaning")


def check_pdf(app: Path, user: User, model: str) -> None:
    document = user.save("résumé notes.pdf", pdf_saying(PDF_SENTENCE))
    user.run(app, "docs", "add", str(document))
    turn = _ask(app, user, model, "What is the harbour gate code?", chat="harbour")
    expect(PDF_SENTENCE in turn["prompt"], "a PDF's text reaches the prompt")


def pdf_saying(sentence: str) -> bytes:
    text = f"BT /F1 12 Tf 72 720 Td ({sentence}) Tj ET"
    font = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources{font}>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
    ]
    body, index = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + index + trailer).encode("ascii")


def _ask(app: Path, user: User, model: str, text: str, chat: str) -> dict[str, str]:
    options = ["--chat", chat, "--model", model, "--reply", "64", "--json"]
    return dict(json.loads(user.run(app, "ask", "-", *options, stdin=text)))


def _median_start(app: Path, user: User) -> float:
    return statistics.median(user.seconds_to_window(app) for _ in range(STARTS_TIMED))


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


if __name__ == "__main__":
    try:
        main()
    except (SetupError, OSError, subprocess.TimeoutExpired) as error:
        sys.exit(str(error))
