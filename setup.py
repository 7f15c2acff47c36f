"""Compile the kernel. Everything else about the package is in pyproject.toml."""

import gc
import os
import platform
import shutil
import sys
import sysconfig
import threading
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors, PyrexTypes
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

KERNEL = Path("src/tilewright/kernel")
# These are compiled a second time, for the processor's vector instructions: see kernel/__init__.py.
VECTOR_MODULES = (
    "best_move/choosing.py",
    "best_move/fitting.py",
    "best_move/search.py",
    "best_move/spans.py",
    "best_move/subracks.py",
    "evaluation/equity.py",
    "moves/board.py",
    "moves/generator.py",
    "network/evaluator.py",
    "network/inputs.py",
    "network/spots.py",
)
VECTOR = "-vector"  # ends the name of such a twin

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "initializedcheck": False,
    "auto_pickle": False,
    # Without these two, the code that talks to Python takes a third longer to compile.
    "binding": False,
    "optimize.unpack_method_calls": False,
}


def processor() -> str:
    """What is being compiled for: "x86_64", "aarch64", or anything else, such as a Mac's two at once."""
    chosen = set(os.environ.get("ARCHFLAGS", "").split()) - {"-arch"}
    return "+".join(chosen or [platform.machine()]).replace("arm64", "aarch64")


def compiler_flags() -> list[str]:
    if sys.platform == "win32":
        return ["/O2"]
    # No fused multiply-add: seeded results must be the same on every processor.
    flags = ["-O3", "-g0", "-ffp-contract=off", "-fno-semantic-interposition"]
    # With the limited API Cython calls Python where it would inline it, which halves the compile time.
    if not sysconfig.get_config_var("Py_GIL_DISABLED"):
        flags.append("-DPy_LIMITED_API=0x030B0000")
    return [*flags, "-march=x86-64-v2"] if processor() == "x86_64" else flags


def vector_flags() -> list[str]:
    """Empty if there are to be no twins. kernel/bits.pxd asks the processor for the same instructions."""
    if sys.platform == "win32" or os.environ.get("TILEWRIGHT_KERNEL") == "plain":
        return []
    avx2 = ["-DTILEWRIGHT_AVX2", "-mavx2", "-mbmi", "-mbmi2", "-mlzcnt"]
    return {"x86_64": avx2, "aarch64": ["-DTILEWRIGHT_NEON"]}.get(processor(), [])


def refuse_hint(position: object, message: str, env: object) -> None:
    """A "performance hint" means that a hot loop would take the GIL, so it fails the build."""
    Errors.error(position, message)


def extension(source: Path, suffix: str, flags: list[str]) -> Extension:
    extra = os.environ.get("TILEWRIGHT_CFLAGS", "").split()
    return Extension(
        ".".join(source.relative_to("src").with_suffix("").parts) + suffix,
        [source.as_posix()],
        extra_compile_args=compiler_flags() + flags + extra,
        extra_link_args=extra,
    )


def kernel_modules() -> list[Extension]:
    """The longest come first, so that all the cores finish together."""
    modules = []
    for source in sorted(KERNEL.rglob("[!_]*.py"), key=lambda source: -source.stat().st_size):
        modules.append(extension(source, "", []))
        if vector_flags() and any(map(source.match, VECTOR_MODULES)):
            modules.append(extension(source, VECTOR, vector_flags()))
    return modules


class BuildKernel(build_ext):
    """Translates each module to C just before compiling it, so that Cython works while the compiler does."""

    translating = threading.Lock()

    def run(self) -> None:
        if self.inplace:  # An editable install would build in a temporary folder, and `make` then afresh.
            folder = f"build/{sys.implementation.cache_tag}"
            self.build_lib, self.build_temp = f"{folder}/lib", f"{folder}/objects"
        super().run()
        if self.inplace:  # What an earlier checkout left would be imported in place of what is meant.
            current = {Path(self.get_ext_fullpath(module.name)).resolve() for module in self.extensions}
            for built in KERNEL.rglob("*" + sysconfig.get_config_var("EXT_SUFFIX")):
                if built.resolve() not in current:
                    built.unlink()

    def get_ext_filename(self, fullname: str) -> str:
        return super().get_ext_filename(fullname).replace(VECTOR, ".vector")

    def build_extension(self, module: Extension) -> None:
        with self.translating:
            (translated,) = cythonize(
                Extension(module.name.removesuffix(VECTOR), module.sources),
                build_dir="build/cython",
                include_path=["src"],
                compiler_directives=DIRECTIVES,
                quiet=True,
            )
        (source,) = translated.sources
        if module.name.endswith(VECTOR):  # An object file is named after its source.
            source = shutil.copy2(source, Path(source).with_suffix(".vector.c").as_posix())
        module.sources, module.include_dirs = [source], [KERNEL.as_posix()]
        text = Path(source).read_text("utf-8")
        module.depends = ["setup.py", *(str(header) for header in KERNEL.glob("*.h") if header.name in text)]
        super().build_extension(module)


PyrexTypes.performance_hint = refuse_hint
gc.set_threshold(200_000)  # Cython's trees are large and long-lived, so frequent collections only slow it.

setup(
    ext_modules=kernel_modules(),
    cmdclass={"build_ext": BuildKernel},
    options={"build_ext": {"parallel": (os.cpu_count() or 1) + 1}},
)
