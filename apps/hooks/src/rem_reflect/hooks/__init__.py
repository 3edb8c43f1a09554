"""The rem-reflect-hook program. Whatever happens it exits 0: an agent blocks the owner's prompt on exit 2."""

import gc
import os
import sys


def main() -> None:
    run(sys.argv[1:])


def run(arguments: list[str]) -> None:
    """Prints the answer and ends the process at once, skipping Python's slow shutdown."""
    # The process is too short-lived to gain from collecting cycles.
    gc.disable()
    try:
        from .dispatch import answer

        if output := answer(arguments):
            sys.stdout.buffer.write(output.encode(errors="replace") + b"\n")
            sys.stdout.flush()
    except Exception as error:
        print(f"rem-reflect-hook: {error}", file=sys.stderr)
    finally:
        os._exit(0)
