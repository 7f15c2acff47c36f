"""Run every benchmark, one after another. Close other programs first."""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import ROOT, options


def main() -> int:
    options(__doc__).parse_args()
    sources = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    names = [path.stem for path in sources if "options(__doc__)" in path.read_text() and path.stem != "harness"]
    failed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:]], cwd=ROOT).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
