# The bundle, on every platform. `bootstrap.py bundle` prepares build/ and then runs this.
# Its one optional argument is a folder of models to include.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

sys.path.insert(0, SPECPATH)
import notices
import project
import pruning

analysis = Analysis(
    [str(project.PACKAGING / "frozen_entry.py")],
    pathex=[str(project.ROOT / "desktop")],
    binaries=collect_dynamic_libs("llama_cpp"),
    datas=[
        *collect_data_files("longthread"),
        *collect_data_files("kernels"),
        *collect_data_files("airportsdata"),
        # Their versions are read at run time.
        *copy_metadata("longthread", recursive=True),
        *((folder, "models") for folder in sys.argv[1:]),
    ],
    # All of these are imported by name.
    hiddenimports=[
        "airportsdata",
        "tzdata",
        *collect_submodules("longthread"),
        *collect_submodules("sentence_transformers"),
        *collect_submodules("scipy._lib.array_api_compat.numpy"),
        *collect_submodules("sklearn.externals.array_api_compat.numpy"),
        *(
            module
            for name in pruning.EMBEDDER_ARCHITECTURES
            for module in collect_submodules(f"transformers.models.{name}")
        ),
    ],
    excludes=pruning.UNUSED_MODULES + pruning.unused_architectures(),
    # python-docx reaches its templates through `parts/..`, so that folder must exist.
    module_collection_mode={"docx": "pyz+py"},
)
analysis.exclude_system_libraries(pruning.CARRIED_SYSTEM_LIBRARIES)
binaries = pruning.pruned(analysis.binaries)
datas = pruning.pruned(analysis.datas)
datas += notices.licence_entries(analysis.pure + binaries)
if sys.platform == "linux":
    binaries = pruning.stripped(binaries, Path(workpath))

modules = PYZ(analysis.pure)
icon = {"win32": "longthread.ico", "darwin": "longthread.icns"}.get(sys.platform)
icon = icon and str(project.BUILD / icon)


def executable(name, console):
    options = [("X utf8", None, "OPTION")]
    return EXE(modules, analysis.scripts, options, name=name, console=console, icon=icon, exclude_binaries=True)


executables = [executable("longthread", console=sys.platform != "darwin")]
if sys.platform == "win32":
    # A Windows program has either a console, with pipes and an exit status, or none. The menu starts this one.
    executables.append(executable("longthreadw", console=False))
folder = COLLECT(*executables, binaries, datas, name=project.BUNDLE.name)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=project.MAC_APP.name,
        icon=icon,
        version=project.metadata("version"),
        bundle_identifier="app.longthread.Longthread",
    )
