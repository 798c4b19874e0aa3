"""The commands ``strategic`` and ``strategic-cluster``."""

import os
import signal
import sys

from . import _native


def _words(name: str) -> list[str]:
    """Hand the process over to a command, and give the command's words."""
    # The command handles Ctrl-C itself, unless the shell has told the process to ignore it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The command's own `environment.rs` says why.
    os.environ["OXIDD_STACK_SIZE"] = "1048576"
    return [name, *sys.argv[1:]]


def main() -> int:
    """Run ``strategic`` with this process's arguments, and return its exit code."""
    return _native.command(_words("strategic"))


def cluster() -> int:
    """Do the same for ``strategic-cluster``."""
    from ._dask import connect

    return _native.cluster_command(_words("strategic-cluster"), connect)
