"""Sets up the process in which a command runs."""

import gc
import os
import signal
import sys
from typing import NoReturn


def _stop(number: int, _frame: object) -> NoReturn:
    """Leaves by an exception, so that unfinished files are removed."""
    sys.exit(128 + number)


def _do_without_numpy() -> None:
    """pyarrow imports these wherever it finds them, which takes longer than many a run.

    Dask compares its packages with those of the cluster, and must find them.
    """
    if not any(word.startswith("--scheduler") for word in sys.argv):
        for name in ("numpy", "pandas"):
            sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def main() -> None:
    _do_without_numpy()
    # What is imported stays, so the collector need not go through it, now or later.
    gc.disable()
    from rokade_cli.main import cli

    gc.freeze()
    gc.enable()
    gc.set_threshold(50_000)  # typed scores make many small objects, and no cycles
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    try:
        cli(windows_expand_args=False)  # or --result "*" would become a list of files
    finally:
        try:
            if sys.stdout:
                sys.stdout.flush()
        except OSError:
            # The failure has been reported; without this, Python would try again on leaving.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
