"""Compiles the hot modules: every source file that uses C declarations."""

import gc
import multiprocessing
import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from Cython.Compiler import Errors, Nodes, Options
from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.modified import newer_group

SOURCE = Path("src")
HEADERS = [header.as_posix() for header in SOURCE.rglob("*.h")]
CORES = os.cpu_count() or 1
# `make fuzz` sets this, and builds into a folder of its own.
CHECKED = bool(os.environ.get("ROKADE_CHECKED_BUILD"))
# GCC takes the members of an enum for unsigned, and Cython compares them with signed counters.
FLAGS = ["-O1" if CHECKED else "-O3", "-Wno-sign-compare", *([] if CHECKED else ["-g0"])]


def extension(path: Path) -> Extension:
    return Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[str(SOURCE)],
        depends=HEADERS,
        define_macros=[("ROKADE_CHECKED", "1")] if CHECKED else [],
        extra_compile_args=[] if sys.platform == "win32" else FLAGS,
    )


def warning(position: object, message: str, level: int = 0) -> object:
    """Passes on all but the one that `legacy_implicit_noexcept` gives for each function."""
    is_wanted = not message.startswith("Implicit noexcept declaration")
    return Errors.warning(position, message, level) if is_wanted else None


def translated(extensions: list[Extension]) -> list[Extension]:
    """Turns into C the modules that have changed."""
    Nodes.warning = warning
    Options.docstrings = False
    gc.disable()  # Cython makes millions of nodes that stay, and the collector walks them all
    # Only a forked process takes these settings along.
    can_fork = sys.platform == "linux"
    if can_fork:
        multiprocessing.set_start_method("fork", force=True)
    # Cython overlooks a `.pxd` that is imported under another name, and would keep stale code.
    folder = Path("build/checked-c" if CHECKED else "build/c")
    newest = max(declarations.stat().st_mtime for declarations in SOURCE.rglob("*.pxd"))
    for translation in folder.rglob("*.c"):
        if translation.stat().st_mtime < newest:
            translation.unlink()
    return cythonize(
        extensions,
        build_dir=str(folder),
        include_path=[str(SOURCE)],
        nthreads=CORES if can_fork else 0,
        quiet=True,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,
            "emit_code_comments": False,
            # C functions raise nothing unless they say so, which spares a check after each call.
            "legacy_implicit_noexcept": True,
        },
    )


class BuildChanged(build_ext):
    """In a checkout it keeps the modules that are up to date, whichever command built them."""

    def run(self) -> None:
        self.parallel = CORES
        if self.inplace:
            # Python would prefer what is left of a module that is no longer compiled.
            for built in [*SOURCE.rglob("*.so"), *SOURCE.rglob("*.pyd")]:
                if built.with_name(built.name.partition(".")[0] + ".py") not in hot:
                    built.unlink()
            self.extensions = [
                one
                for one in self.extensions
                if newer_group([*one.sources, *HEADERS], self.get_ext_fullpath(one.name))
            ]
            if self.extensions:
                print(f"Compiling {len(self.extensions)} modules on {CORES} cores", flush=True)
        super().run()


hot = [path for path in sorted(SOURCE.rglob("*.py")) if b"cython.cimports" in path.read_bytes()]
setup(
    packages=[
        *find_namespace_packages("src", include=["rokade*"], exclude=["*cache__", "*egg-info"]),
        *find_namespace_packages("cli", exclude=["*cache__"]),
        "rokade.grammars",
    ],
    ext_modules=translated([extension(path) for path in hot]),
    cmdclass={"build_ext": BuildChanged},
)
