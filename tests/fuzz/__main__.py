"""Fuzz the parsers at length: `python -m tests.fuzz --inputs 1000000`. Exits with 1 on any fault."""

import argparse
import faulthandler
import os
import shutil
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.fuzz.runner import HANG_SECONDS, fuzz
from tests.fuzz.targets import TARGETS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=20_000, help="in all; cheap parsers get more of them")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS), metavar="PARSER")
    options = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="tilewright-fuzz-"))
    os.environ["TILEWRIGHT_HOME"] = str(folder / "home")
    print(f"After a crash, the newest file in {folder} is its cause.")
    faulthandler.enable()
    watchdog = partial(faulthandler.dump_traceback_later, 20 * HANG_SECONDS, exit=True)
    shares, tried, faults = sum(TARGETS[name].share for name in options.only), 0, 0
    print(f"{'parser':14}{'inputs':>10}{'accepted':>10}{'refused':>10}{'faults':>8}{'CPU s':>8}")
    for name in options.only:
        target, start = TARGETS[name], time.process_time()
        inputs = -(-options.inputs * target.share // shares)
        outcome = fuzz(target, inputs, options.seed, folder, watchdog)
        counts = f"{inputs:10,}{outcome.accepted:10,}{outcome.refused:10,}{len(outcome.faults):8}"
        print(f"{name:14}{counts}{time.process_time() - start:8.1f}", flush=True)
        tried += inputs
        for place, (data, trace) in outcome.faults.items():
            faults += 1
            kept = folder / f"fault-{faults}-{target.filename}"
            kept.write_bytes(data)
            print(f"\n{place}, from {kept}:\n{trace}", file=sys.stderr)
    print(f"{tried:,} inputs, {faults} faults, {time.process_time():.0f} CPU seconds")
    if not faults:
        shutil.rmtree(folder)
    return int(faults > 0)


sys.exit(main())
