import shutil
import subprocess
import sys
import tarfile

import bundle
import cpu
import frozen_entry
import installers
import project
import pruning
import pypdfium2
import pytest
import smoke
import smoke_commands

from longthread.cli.commands import COMMANDS


@pytest.fixture
def folder(tmp_path):
    internal = tmp_path / "longthread" / "_internal"
    (internal / "models").mkdir(parents=True)
    (internal / "models" / "chat.gguf").write_bytes(bytes(5000))
    (internal / "libreal.so").write_bytes(bytes(100))
    return internal.parent


def test_models_do_not_count_towards_the_size_limit(folder, monkeypatch):
    monkeypatch.setattr(bundle, "SIZE_LIMIT", 100)
    bundle.check_contents(folder)
    (folder / "longthread").write_bytes(b"1")
    with pytest.raises(project.SetupError, match="over"):
        bundle.check_contents(folder)


@pytest.mark.parametrize("name", ["libcudart.so.13", "libtorch_cuda.so", "ggml-cuda.dll", "cublas64_13.dll"])
def test_a_cuda_library_is_refused(folder, name):
    (folder / "_internal" / name).touch()
    with pytest.raises(project.SetupError, match=name):
        bundle.check_contents(folder)


def test_pruning_keeps_input_methods_and_what_torch_looks_for():
    kept = [
        "PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so",
        "PySide6/Qt/plugins/platforms/libqwayland.so",
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "models/publisher/embedder/config.json",
        "torch/bin/torch_shm_manager",
    ]
    dropped = ["torch/bin/protoc", "torch/bin/test_api", "libcudart.so.13", "models/.embedder.lock"]
    assert [entry[0] for entry in pruning.pruned([(place, "", "DATA") for place in kept + dropped])] == kept


@pytest.mark.skipif(sys.platform == "win32", reason="Windows is asked another way")
def test_a_cpu_without_an_instruction_set_gets_a_message(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(cpu.platform, "machine", lambda: "AMD64")
    monkeypatch.setattr(cpu, "LINUX_CPU_INFO", tmp_path / "cpuinfo")
    cpu.LINUX_CPU_INFO.write_text("flags\t\t: fpu sse4_1 sse4_2 avx f16c fma4\n")
    monkeypatch.setattr(sys, "argv", ["longthread", "doctor"])
    with pytest.raises(SystemExit, match="1"):
        frozen_entry.main()
    assert "needs a processor with AVX2, BMI2, FMA." in capsys.readouterr().err
    assert {"-DGGML_NATIVE=OFF", "-DGGML_AVX2=ON"} <= set(bundle.portable_options().split())


@pytest.mark.skipif(not shutil.which("dpkg-deb"), reason="needs Debian's tools")
def test_the_linux_packages_keep_symlinks_and_are_readable_by_all(folder, tmp_path, monkeypatch):
    (folder / "_internal" / "liblink.so").symlink_to("libreal.so")
    (folder / "_internal" / "libreal.so").chmod(0o600)
    (tmp_path / "icon.svg").touch()
    monkeypatch.setattr(installers, "ICON", tmp_path / "icon.svg")
    with tarfile.open(installers.write_archive(folder, tmp_path / "a.tar.gz")) as archive:
        assert archive.getmember("longthread/_internal/liblink.so").issym()
    package = installers.write_deb(folder, tmp_path / "a.deb")
    listing = subprocess.check_output(["dpkg-deb", "--contents", package], text=True)
    for expected in (
        "liblink.so -> libreal.so",
        "bin/longthread -> ",
        "longthread.desktop",
        "longthread.svg",
    ):
        assert expected in listing
    assert all(line[7] == "r" for line in listing.splitlines())
    assert "libxcb-cursor0" in subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)


def test_the_smoke_tests_pdf_can_be_read():
    page = pypdfium2.PdfDocument(smoke.pdf_saying("Hello there."))[0]
    assert page.get_textpage().get_text_range() == "Hello there."


def test_the_smoke_test_runs_every_command():
    assert {arguments[0] for arguments, _ in smoke_commands.commands("any")} >= set(COMMANDS)


@pytest.mark.parametrize("users_own", [None, "/home/me/lib"])
def test_a_browser_does_not_inherit_the_bundles_libraries(monkeypatch, users_own):
    variables = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/plugins"}
    if users_own:
        variables["LD_LIBRARY_PATH_ORIG"] = users_own
    monkeypatch.setattr(frozen_entry.os, "environ", variables)
    frozen_entry.hide_bundled_libraries()
    assert variables.get("LD_LIBRARY_PATH") == users_own
    assert "/bundle" not in str(variables)
