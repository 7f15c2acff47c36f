"""Use an installed Tilewright as a newcomer would: list moves, check Scavenge, and open the web app."""

import json
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

COMMANDS = Path(sys.executable).parent


def main() -> None:
    for order in "score", "win":
        moves = [COMMANDS / "tilewright", "moves", "--rack", "AEINRST", "--sort", order, "--json"]
        listed = subprocess.run(moves, capture_output=True, check=True)
        assert max(move["score"] for move in json.loads(listed.stdout)["moves"]) == 66, listed.stdout
        assert not listed.stderr, listed.stderr
    refused = subprocess.run([COMMANDS / "tilewright", "convert"], capture_output=True, text=True)
    assert (refused.returncode, "Traceback" in refused.stderr) == (2, False), refused.stderr
    subprocess.run([COMMANDS / "scavenge", "--test", "--quiet"], check=True)

    serve = [COMMANDS / "tilewright", "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+/", line)))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            page = direct.open(address, timeout=30).read().decode()
            assert direct.open(address + re.search(r'src="/?([^"]+\.js)"', page)[1], timeout=30).read()
        finally:
            server.terminate()
    print("The installed package lists moves, passes Scavenge's checks and serves the app.")


if __name__ == "__main__":
    main()
