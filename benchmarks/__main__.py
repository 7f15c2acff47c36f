"""Run every benchmark, one after another. That takes about an hour: close other programs first."""

import subprocess
import sys

from benchmarks.harness import ROOT, options

NAMES = """moves lexicon languages scavenge best_moves selfplay learning rollouts threads endgames review
sheets peer_files web study scan cluster limits soak calibration margins strength network match_statistics
regret champion"""


def main() -> int:
    options(__doc__).parse_args()
    failed = []
    for name in NAMES.split():
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[1:]], cwd=ROOT).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
