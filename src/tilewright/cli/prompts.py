"""Asking for a line, at a terminal or from a pipe. Dialogues that follow one another share this reader."""

import sys

from tilewright.cli import output

_LINE_LIMIT = 4096


def is_live() -> bool:
    """Whether someone is typing, and can see the answers."""
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def read_line(prompt: str) -> str:
    """Raises `EOFError` at the end of input. A piped line is echoed after its prompt."""
    if is_live():
        try:
            return input(prompt).strip()
        except UnicodeError:
            return "\ufffd"
        except (EOFError, KeyboardInterrupt):
            print()
            raise
    print(prompt, end="", flush=True)
    raw = sys.stdin.buffer.readline(_LINE_LIMIT) if sys.stdin else b""
    line = raw.decode("utf-8-sig", "replace").strip()
    if not (raw and sys.stdin.isatty()):
        output.say(line)
    if not raw:
        raise EOFError
    return line
