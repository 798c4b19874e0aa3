"""The command ``strategic``."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Run the command with this process's arguments, and return its exit code."""
    # The command handles Ctrl-C itself, unless the shell has told the process to ignore it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The command's own `environment.rs` says why.
    os.environ["OXIDD_STACK_SIZE"] = "1048576"
    return _native.command(["strategic", *sys.argv[1:]])
