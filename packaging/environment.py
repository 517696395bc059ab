"""Makes .venv and keeps it at the locked versions.

The lock is given to pip as constraints, so it pins whatever gets installed and installs nothing itself.
That is how one file serves every platform and extra, and both builds of PyTorch.
"""

import hashlib
import shutil
import sys
import tempfile
from importlib import metadata
from pathlib import Path

from prerequisites import require_compiler
from project import LOCK, PYPROJECT, ROOT, VENV, pinned, say, step, succeeds, venv_program

LLAMA = "llama-cpp-python"
PYTORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
FAIL_FAST = ["--retries", "0", "--timeout", "10"]
STAMP = VENV / "longthread-stamp"
LOCK_HEADER = "# Written by `python packaging/bootstrap.py lock` from pyproject.toml.\n"


def prepare(*extras: str) -> None:
    """Install the app and these extras. The stamp is written last, so an interrupted set-up runs again."""
    digest = _digest()
    stamped = STAMP.read_text(encoding="utf-8").split() if STAMP.exists() else []
    ready = set(stamped) if digest in stamped and venv_program("python").exists() else set()
    if ready >= {digest, *extras}:
        return
    STAMP.unlink(missing_ok=True)
    _install(extras)
    STAMP.write_text("\n".join(sorted({digest, *extras, *ready})), encoding="utf-8")


def pip(*arguments: str | Path) -> list[str | Path]:
    return [venv_program("python"), "-m", "pip", "--disable-pip-version-check", *arguments]


def installed() -> dict[str, str]:
    """The version of each package in .venv, by its name in the lock."""
    packages = (metadata.Distribution.at(record) for record in _records())
    return {package.name.lower().replace("_", "-"): package.version for package in packages}


def write_lock() -> None:
    """Pin for every platform, preferring the versions in .venv and then those already locked."""
    _make_venv()
    if not venv_program("uv").exists():
        step("Installing uv", *pip("install", "uv"))
    options = ["--all-extras", "--universal", "--python-version", "3.11", "--no-emit-package", "pip"]
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, LOCK.name)
        draft.write_text(_preferred_pins(), encoding="utf-8")
        plain = ["--no-header", "--no-annotate", "--quiet", "--output-file", str(draft)]
        step("Resolving the dependencies", venv_program("uv"), "pip", "compile", PYPROJECT, *options, *plain)
        LOCK.write_text(LOCK_HEADER + draft.read_text(encoding="utf-8"), encoding="utf-8", newline="\n")


def _preferred_pins() -> str:
    present = installed()
    locked = LOCK.read_text(encoding="utf-8").splitlines() if LOCK.exists() else []
    pins = [f"{name}=={version.split('+')[0]}" for name, version in present.items()]
    return "\n".join(pins + [line for line in locked if line.split("==")[0] not in present])


def _digest() -> str:
    return hashlib.sha256(bytes(ROOT) + LOCK.read_bytes() + PYPROJECT.read_bytes()).hexdigest()


def _install(extras: tuple[str, ...]) -> None:
    _forget_half_installed()
    _make_venv()
    if needs_llama := not _has(LLAMA):
        require_compiler()
    if sys.platform == "linux" and not _has("torch"):  # Elsewhere the default build is for the CPU.
        _try_cpu_torch()
    if needs_llama:
        step(
            "Compiling llama.cpp, once; it takes several minutes", *pip("install", "--no-deps", pinned(LLAMA))
        )
    target = f".[{','.join(extras)}]" if extras else "."
    step("Installing Longthread's libraries", *pip("install", "--constraint", LOCK, "--editable", target))


def _has(package: str) -> bool:
    return f"{package}=={installed().get(package, '').split('+')[0]}" == pinned(package)


def _make_venv() -> None:
    """Only an environment whose Python is gone is emptied; one that lacks pip is completed."""
    if not succeeds(*pip("--version"), quiet=True):
        clear = [] if venv_program("python").exists() else ["--clear"]
        step("Making .venv", sys.executable, "-m", "venv", *clear, VENV)


def _records() -> list[Path]:
    library = "Lib" if sys.platform == "win32" else "lib/python*"
    return list(VENV.glob(f"{library}/site-packages/*.dist-info"))


def _forget_half_installed() -> None:
    """pip would trust a package that it was stopped in the middle of. It writes INSTALLER after the files."""
    for record in _records():
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)


def _try_cpu_torch() -> None:
    say("==> Installing PyTorch for the CPU")
    install = pip("install", "--no-deps", *FAIL_FAST, f"{pinned('torch')}+cpu")
    # First from wherever pip is set to look. That usually finds nothing, which is no news to the user.
    if not succeeds(*install, quiet=True) and not succeeds(*install, "--index-url", PYTORCH_CPU_INDEX):
        say("The CPU build cannot be had. Taking the default build, which works too but is several GB.")
