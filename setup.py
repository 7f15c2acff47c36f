"""Compile the kernel. Everything else about the package is in pyproject.toml."""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors, PyrexTypes
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
}


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2"]
    # No fused multiply-add: seeded results must be the same on every processor.
    flags = ["-O3", "-g0", "-ffp-contract=off", "-fno-semantic-interposition"]
    if platform.machine() == "x86_64" and "arm64" not in os.environ.get("ARCHFLAGS", ""):
        flags.append("-march=x86-64-v2")
    return flags


def refuse_hint(position: object, message: str, env: object) -> None:
    """A "performance hint" means that a hot loop would take the GIL, so it fails the build."""
    Errors.error(position, message)


def kernel_modules() -> list[Extension]:
    extra = os.environ.get("TILEWRIGHT_CFLAGS", "").split()
    sources = sorted(Path("src/tilewright/kernel").rglob("[!_]*.py"))
    return [
        Extension(
            ".".join(source.relative_to("src").with_suffix("").parts),
            [source.as_posix()],
            extra_compile_args=compiler_flags() + extra,
            extra_link_args=extra,
        )
        for source in sources
    ]


PyrexTypes.performance_hint = refuse_hint

setup(
    ext_modules=cythonize(
        kernel_modules(), build_dir="build/cython", include_path=["src"], compiler_directives=DIRECTIVES
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
