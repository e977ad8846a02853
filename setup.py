"""Compiles the hot modules: every source file that uses C declarations."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors, Nodes
from setuptools import Extension, setup

SOURCE = Path("src")
# `make fuzz` sets this, and builds into a folder of its own.
CHECKED = bool(os.environ.get("ROKADE_CHECKED_BUILD"))


def extension(path: Path) -> Extension:
    flags = [] if sys.platform == "win32" else ["-O1"] if CHECKED else ["-O3", "-g0"]
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[str(SOURCE)],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
        define_macros=[("ROKADE_CHECKED", "1")] if CHECKED else [],
        extra_compile_args=flags,
    )


def warning(position: object, message: str, level: int = 0) -> object:
    """All but the one that `legacy_implicit_noexcept` gives for each function."""
    is_wanted = not message.startswith("Implicit noexcept declaration")
    return Errors.warning(position, message, level) if is_wanted else None


Nodes.warning = warning
hot = [path for path in sorted(SOURCE.rglob("*.py")) if b"cython.cimports" in path.read_bytes()]
setup(
    ext_modules=cythonize(
        [extension(path) for path in hot],
        build_dir="build/checked-c" if CHECKED else "build/c",
        include_path=[str(SOURCE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "cdivision": True,
            "auto_pickle": False,
            # C functions raise nothing unless they say so, which spares a check after each call.
            "legacy_implicit_noexcept": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
