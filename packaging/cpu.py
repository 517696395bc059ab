"""The instruction sets that the bundle's llama.cpp is built for, and the check that a CPU has them."""

import platform
from collections.abc import Mapping
from importlib import import_module

# llama.cpp's build option for each, and NumPy's name for it. Together about x86-64-v3, from 2013.
X86_INSTRUCTIONS = {
    "SSE42": "SSE42",
    "AVX": "AVX",
    "AVX2": "AVX2",
    "BMI2": "BMI2",
    "FMA": "FMA3",
    "F16C": "F16C",
}


def required_instructions() -> Mapping[str, str]:
    """Arm builds use the compiler's baseline, which every 64-bit Arm CPU has."""
    return X86_INSTRUCTIONS if platform.machine().lower() in {"x86_64", "amd64"} else {}


def missing_instructions() -> list[str]:
    required = required_instructions()
    try:
        present = import_module("numpy._core._multiarray_umath").__cpu_features__
    except RuntimeError:  # NumPy refuses to load on a CPU older still.
        return list(required)
    return [name for name, feature in required.items() if not present[feature]]
