"""What the bundle leaves out. PyInstaller would take everything that any library might import."""

import shutil
import subprocess
import sys
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

# PyInstaller's record of one file: its place in the bundle, its source and its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    "_pytest",
    "hypothesis",
    "mypy",
    "pip",
    "py",
    "pydantic.mypy",
    "pydantic.v1.mypy",
    "pytest",
    "readline",
    "setuptools",
    "tkinter",
    "torch.utils.benchmark",
    "torch.utils.tensorboard",
]

# The embedder is a BERT model with XLM-RoBERTa's tokenizer.
EMBEDDER_ARCHITECTURES = {"bert", "xlm_roberta"}

UNUSED_FILES = [
    "libcudart.*",  # Taken from the building machine if it has CUDA, because torch's source names it.
    "*.dist-info/direct_url.json",  # The path of the checkout.
    "torch/bin/[!t]*",  # torch_shm_manager stays: torch looks for it at import.
    "torch/bin/t[!o]*",
    "torch/include/*",
    "torch/test/*",
    "torch/lib/*_test.*",
    "torch/lib/*aoti_custom_ops.*",
    "torch/lib/*backend_with_compiler.*",
    "sklearn/datasets/*/*",
    "models/.*",  # What downloading leaves behind.
    "models/*/.cache/*",
    "PySide6/*plugins/egldeviceintegrations/*",
    "PySide6/*plugins/generic/*",
    "PySide6/*plugins/imageformats/*qpdf.*",
    "PySide6/*plugins/networkinformation/*",
    "PySide6/*plugins/platforminputcontexts/*virtualkeyboard*",
    "PySide6/*plugins/platforms/libq*egl*",
    "PySide6/*plugins/platforms/libq[lv]*",  # linuxfb, vnc and vkkhrdisplay
    "PySide6/*plugins/tls/*",
    "*Qt6EglF*",
    "*Qt6Qml*",
    "*Qt6Quick*",
    "PySide6/opengl32sw.dll",
]

# Other Linux libraries come from the user's system, so that they match its drivers, fonts and keyboard
# data. These are the ones that a desktop may lack, or have in another version.
CARRIED_SYSTEM_LIBRARIES = [
    "libbz2.*",
    "libcrypto.*",
    "libexpat.*",
    "libffi.*",
    "libgomp.*",
    "liblzma.*",
    "libsqlite3.*",
    "libssl.*",
    "libuuid.*",
    *(f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "util")),
]

# Named one by one, because strip corrupts the libraries that NumPy's and SciPy's wheels have patched.
UNSTRIPPED_LIBRARIES = ["torch/lib/libtorch_cpu.so", "torch/lib/libtorch_python.so", "libpython3*.so*"]


def unused_architectures() -> list[str]:
    """The hundreds of model families in transformers that sentence-transformers will not load."""
    import pkgutil

    import sentence_transformers  # noqa: F401
    from transformers import models

    families = (module.name for module in pkgutil.iter_modules(models.__path__))
    modules = (f"transformers.models.{name}" for name in families if name not in EMBEDDER_ARCHITECTURES)
    return [module for module in modules if module not in sys.modules]


def pruned(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _matches(entry, UNUSED_FILES)]


def stripped(entries: list[Entry], folder: Path) -> list[Entry]:
    """The same entries, with the largest Linux libraries taken from copies without symbol tables."""
    return [_strip(entry, folder) if _matches(entry, UNSTRIPPED_LIBRARIES) else entry for entry in entries]


def _strip(entry: Entry, folder: Path) -> Entry:
    place, source, kind = entry
    copy = shutil.copy(source, folder)
    subprocess.run(["strip", "--strip-unneeded", copy], check=True)
    return place, str(copy), kind


def _matches(entry: Entry, patterns: list[str]) -> bool:
    return any(fnmatchcase(PurePath(entry[0]).as_posix(), pattern) for pattern in patterns)
