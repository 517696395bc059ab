"""Wraps the frozen folder in what each platform's users expect."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from prerequisites import CJK_FONT, QT_LIBRARIES
from project import BUILD, BUNDLE, DIST, ICON, MAC_APP, PACKAGING, SetupError, metadata, say, step

GZIP_LEVEL = 6
SINGLE_SETUP_FILE_BYTES = 2_000_000_000


def build_installers() -> list[Path]:
    builders = {"win32": _windows_setup, "darwin": _disk_image}
    return builders.get(sys.platform, _linux_packages)()


def _output(suffix: str) -> Path:
    return DIST / f"longthread-{metadata('version')}-{platform.machine().lower()}{suffix}"


def _linux_packages() -> list[Path]:
    _open_to_all(BUNDLE)
    archive = write_archive(BUNDLE, _output(".tar.gz"))
    if shutil.which("dpkg-deb"):
        return [archive, write_deb(BUNDLE, _output(".deb"))]
    say("No .deb was built, because this system has no dpkg-deb.")
    return [archive]


def _open_to_all(folder: Path) -> None:
    """Installed files belong to root, and the builder's umask must not hide them from the user."""
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            path.chmod(0o755 if path.stat().st_mode & 0o100 else 0o644)


def write_archive(bundle: Path, target: Path) -> Path:
    say("==> Packing the portable archive")
    with tarfile.open(target, "w:gz", compresslevel=GZIP_LEVEL) as archive:
        archive.add(bundle, bundle.name, filter=_without_owner)
    return target


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def write_deb(bundle: Path, target: Path) -> Path:
    with tempfile.TemporaryDirectory(dir=bundle.parent) as folder:
        root = Path(folder)
        shutil.copytree(bundle, root / "opt/longthread", symlinks=True, copy_function=os.link)
        _made(root / "usr/bin/longthread").symlink_to("/opt/longthread/longthread")
        shutil.copy(
            PACKAGING / "longthread.desktop", _made(root / "usr/share/applications/longthread.desktop")
        )
        shutil.copy(ICON, _made(root / "usr/share/icons/hicolor/scalable/apps/longthread.svg"))
        _made(root / "DEBIAN/control").write_text(_control(bundle), encoding="utf-8")
        _open_to_all(root)
        step("Packing the .deb", "dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", root, target)
    return target


def _made(file: Path) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    return file


def _control(bundle: Path) -> str:
    runtime = [f"libc6 (>= {platform.libc_ver()[1]})", "libstdc++6", "zlib1g"]
    fields = {
        "Package": "longthread",
        "Version": metadata("version"),
        "Architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "Maintainer": "The Longthread project",
        "Section": "utils",
        "Priority": "optional",
        "Installed-Size": str(_size(bundle) // 1024),
        "Depends": ", ".join([*runtime, *QT_LIBRARIES.values()]),
        "Recommends": CJK_FONT,
        "Description": metadata("description"),
    }
    return "".join(f"{name}: {value}\n" for name, value in fields.items())


def _size(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*"))


def _windows_setup() -> list[Path]:
    usual = Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    compiler = shutil.which("iscc") or shutil.which(str(usual))
    if not compiler:
        raise SetupError(f"{BUNDLE} is ready, but the installer needs Inno Setup 6, which was not found.")
    target = _output("-setup.exe")
    spanning = "yes" if _size(BUNDLE) > SINGLE_SETUP_FILE_BYTES else "no"
    options = [f"/DVersion={metadata('version')}", f"/DSpanning={spanning}", f"/O{DIST}", f"/F{target.stem}"]
    step("Packing the installer", compiler, "/Qp", *options, PACKAGING / "longthread.iss")
    return [target]


def _disk_image() -> list[Path]:
    target = _output(".dmg")
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:
        step("Copying the app", "ditto", MAC_APP, Path(folder, MAC_APP.name))
        Path(folder, "Applications").symlink_to("/Applications")
        options = ["-ov", "-format", "UDZO", "-volname", MAC_APP.stem, "-srcfolder", folder]
        step("Packing the disk image", "hdiutil", "create", *options, target)
    return [target]
