"""What pip cannot install: a C++ compiler, and on Linux the libraries and fonts that the window needs."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from project import BUILD, SetupError, say, succeeds

# Each library that Qt loads, with the Debian package that holds it. The .deb depends on the same list.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libbrotlidec.so.1": "libbrotli1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libzstd.so.1": "libzstd1",
}
CJK_FONT = "fonts-noto-cjk"
# The window works without the font, so it is offered only once.
FONT_OFFERED = BUILD / "font-offered"

COMPILER_ADVICE = {
    "win32": 'Install the Visual Studio Build Tools with "Desktop development with C++".',
    "darwin": "Install one with: xcode-select --install",
    "linux": "Install g++ (Debian, Ubuntu: apt install build-essential; Fedora: dnf install gcc-c++).",
}


def require_compiler() -> None:
    if not _has_compiler():
        advice = COMPILER_ADVICE.get(sys.platform, "")
        raise SetupError(f"No C++ compiler was found, and llama.cpp is built from source.\n{advice}")


def _has_compiler() -> bool:
    if sys.platform == "win32":
        installer = Path(os.environ["PROGRAMFILES(X86)"], "Microsoft Visual Studio", "Installer")
        if (installer / "vswhere.exe").exists():
            return True
    candidates = [os.environ.get("CXX") or "c++", "g++", "clang++"]
    return any(succeeds(*shlex.split(compiler), "--version", quiet=True) for compiler in candidates)


def provide_desktop() -> None:
    """Install what the window lacks where apt can, or else name it and let the user go on."""
    if sys.platform != "linux":
        return
    missing = {library: package for library, package in QT_LIBRARIES.items() if not _loads(library)}
    if not FONT_OFFERED.exists() and not _has_cjk_font():
        missing["a font for Chinese and Japanese"] = CJK_FONT
    if missing:
        _provide(missing)
    FONT_OFFERED.parent.mkdir(exist_ok=True)
    FONT_OFFERED.touch()


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _has_cjk_font() -> bool:
    return bool(
        shutil.which("fc-list") and subprocess.run(["fc-list", ":lang=zh"], capture_output=True).stdout
    )


def _provide(missing: dict[str, str]) -> None:
    say(f"The window needs {', '.join(missing)}.")
    if not shutil.which("apt-get"):
        say("Install what is missing with your system's package manager.")
    elif not _apt_install(list(missing.values())):
        say(f"Install what is missing with: sudo apt-get install {' '.join(missing.values())}")


def _apt_install(packages: list[str]) -> bool:
    if not is_root() and not _agrees("Install now with sudo apt-get?"):
        return False
    apt = [*([] if is_root() else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    succeeds(*apt, "update")  # One unreachable source fails this, and need not stop the install.
    return succeeds(*apt, "install", "--yes", "--no-install-recommends", *packages)


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def _agrees(question: str) -> bool:
    if not sys.stdin.isatty():
        return False
    say(f"{question} [y/N]")
    return sys.stdin.readline().strip().lower() in {"y", "yes"}
