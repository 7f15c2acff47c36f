"""An engine that passes, but for one FAULT. It and a child leave their pids in a FOLDER."""

import os
import subprocess
import sys
import time
from pathlib import Path

fault, folder = sys.argv[1:]
child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
for pid in os.getpid(), child.pid:
    Path(folder, f"{pid}.pid").touch()


def think():
    if fault == "hangs":
        time.sleep(600)
    if fault == "exits":
        sys.exit(3)
    if fault == "mute":
        os.close(1)
        time.sleep(600)
    if fault == "warns":
        print("info string warning: no list for", position)
    while fault == "babbles":
        os.write(1, b"\xff\x00info blah " * 999)
    if fault == "waits":
        assert input() == "stop"
    answers = {"nonsense": "\x1b[2Jbanana", "phony": "h8.ZZ", "warns": "h8.ZZ", "empty": ""}
    print("joho bestmove", answers.get(fault, "pass"), flush=True)


if fault == "deaf":
    time.sleep(600)
for line in sys.stdin:
    if line.startswith("position"):
        position = " ".join(line.partition(" lex ")[2].split()[:1])
    elif line.startswith("go"):
        think()
    else:
        answers = {
            "ucgi": "Hello!\noption name Big Table type check default false\nucgiok",
            "isready": "readyok",
        }
        print(answers.get(line.strip(), "info string " + line), flush=True)
time.sleep(600)
