"""The hanoi command, which also runs as `python -m hanoi_lab`."""

import signal
import sys

from ._native import run


def main() -> int:
    # Python's own handler would only note a Ctrl-C, to act on it when the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
