"""Builds dist/longthread and this platform's installer."""

import hashlib
import os
import platform
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from cpu import required_instructions
from environment import LLAMA, installed, pip
from installers import build_installers
from prerequisites import require_compiler
from project import BUILD, BUNDLE, DIST, ICON, PACKAGING, SetupError, pinned, say, step, venv_program

MEGABYTE = 1_000_000
SIZE_LIMIT = 900 * MEGABYTE
LARGEST_SHOWN = 12
CUDA_LIBRARY = re.compile(r"(cudart|cublas|cudnn|nvrtc|nccl|[-_]cuda).*\.(so|dll)(\.\d+)*$")
ICON_FORMATS = {"win32": "ico", "darwin": "icns"}


def build_bundle(model: str | None) -> None:
    _require_cpu_torch()
    models = [_fetch_models(model)] if model else []
    llama = _unpack_portable_llama()
    if suffix := ICON_FORMATS.get(sys.platform):
        icon = BUILD / f"longthread.{suffix}"
        step("Drawing the icon", venv_program("python"), PACKAGING / "draw_icon.py", ICON, icon)
    folders = ["--distpath", str(DIST), "--workpath", str(BUILD / "pyinstaller")]
    freeze = [venv_program("pyinstaller"), "--noconfirm", *folders, PACKAGING / "longthread.spec"]
    step("Freezing the app", *map(str, [*freeze, "--", *models]), env={"PYTHONPATH": str(llama)})
    check_contents(BUNDLE)
    for installer in build_installers():
        say(f"Built {installer} ({installer.stat().st_size // MEGABYTE} MB)")


def _require_cpu_torch() -> None:
    if sys.platform == "linux" and not installed()["torch"].endswith("+cpu"):
        raise SetupError(
            ".venv has PyTorch's CUDA build, which is too large to bundle.\n"
            "Delete .venv and try again where PyTorch's own package index can be reached."
        )


def _fetch_models(name: str) -> Path:
    folder = BUILD / "models" / Path(name).name
    fetch = [str(venv_program("longthread")), "models", "get", name]
    step(f"Fetching {name} and the embedder", *fetch, env={"LONGTHREAD_MODELS": str(folder)})
    return folder


def portable_options() -> str:
    """CMake's options for a llama.cpp that is not tied to this CPU, without the unused image models."""
    instructions = [f"-DGGML_{name}=ON" for name in required_instructions()]
    return " ".join(["-DGGML_NATIVE=OFF", "-DLLAVA_BUILD=OFF", *instructions])


def _unpack_portable_llama() -> Path:
    """Into a folder of its own, so that .venv keeps the build that is fastest here."""
    folder = BUILD / "portable-llama"
    wheel = _portable_wheel()
    shutil.rmtree(folder, ignore_errors=True)
    step("Unpacking the portable llama.cpp", *pip("install", "--no-deps", "--target", folder, wheel))
    return folder


def _portable_wheel() -> Path:
    recipe = f"{pinned(LLAMA)} {platform.machine()} {portable_options()}"
    folder = _user_cache() / "longthread" / f"llama-{hashlib.sha256(recipe.encode()).hexdigest()[:12]}"
    if not any(folder.glob("*.whl")):
        require_compiler()
        # pip's own cache does not know the options, and would hand back the native build.
        fresh = ["--no-cache-dir", "--no-binary", LLAMA]
        build = pip("wheel", "--no-deps", *fresh, "--wheel-dir", folder, pinned(LLAMA))
        step("Compiling a portable llama.cpp, once", *build, env={"CMAKE_ARGS": portable_options()})
    return next(folder.glob("*.whl"))


def _user_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache")


def check_contents(folder: Path) -> None:
    """Report the largest parts, and refuse a bundle that is too large or holds CUDA."""
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    sizes: Counter[str] = Counter()
    for path in files:
        sizes[next(part for part in path.relative_to(folder).parts if part != "_internal")] += (
            path.stat().st_size
        )
    for part, size in sizes.most_common(LARGEST_SHOWN):
        say(f"{size // MEGABYTE:6} MB  {part}")
    total = sizes.total() - sizes["models"]
    say(f"{total // MEGABYTE:6} MB  in all, without models")
    if cuda := [path.name for path in files if CUDA_LIBRARY.search(path.name)]:
        raise SetupError(f"The bundle holds CUDA libraries: {', '.join(cuda)}")
    if total > SIZE_LIMIT:
        raise SetupError(f"The bundle is over {SIZE_LIMIT // MEGABYTE} MB. See packaging/pruning.py.")
