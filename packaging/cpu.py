"""The instruction sets that the bundle's llama.cpp is built for, and the check that a CPU has them.

The system is asked, not a library: on a CPU old enough, importing NumPy is itself an illegal instruction.
"""

import ctypes
import platform
import sys
from collections.abc import Mapping
from pathlib import Path

# llama.cpp's build option for each, and Linux's name for it. Together about x86-64-v3.
X86_INSTRUCTIONS = {
    "SSE42": "sse4_2",
    "AVX": "avx",
    "AVX2": "avx2",
    "BMI2": "bmi2",
    "FMA": "fma",
    "F16C": "f16c",
}
LINUX_CPU_INFO = Path("/proc/cpuinfo")
WINDOWS_AVX2_FEATURE = 40


def required_instructions() -> Mapping[str, str]:
    """Arm builds use the compiler's baseline, which every 64-bit Arm CPU has."""
    return X86_INSTRUCTIONS if platform.machine().lower() in {"x86_64", "amd64"} else {}


def missing_instructions() -> list[str]:
    required = required_instructions()
    if (
        required and sys.platform == "win32"
    ):  # Windows does not report them all, but CPUs with AVX2 have them.
        return [] if ctypes.windll.kernel32.IsProcessorFeaturePresent(WINDOWS_AVX2_FEATURE) else ["AVX2"]
    if required and LINUX_CPU_INFO.exists():
        present = LINUX_CPU_INFO.read_text(encoding="utf-8").split()
        return [name for name, flag in required.items() if flag not in present]
    return []
