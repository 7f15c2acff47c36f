"""How long `/moves` takes for one client alone, and for 20 while a simulation runs.

The server is a `tilewright serve` of its own, on loopback. A paced client asks about every `--pause`
seconds, as someone typing does; an unpaced one asks again at once, which measures the queue more than the
server. Latencies are wall times, so use a quiet machine.
"""

import asyncio
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from benchmarks.harness import options
from tilewright.game.game import Game

CLIENTS = 20
SERVE = [sys.executable, "-c", "from tilewright.cli.main import main; main()", "serve"]


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    errors: int = 0
    rollouts: int = 0

    def percentile(self, rank: int) -> float:
        return 1000 * statistics.quantiles(self.latencies, n=100)[rank - 1]


def positions() -> list[str]:
    """Every position of ten greedy games."""
    found = []
    for seed in range(10):
        game = Game(seed=seed)
        while not game.is_over:
            found.append(game.position.to_cgp())
            game.play(game.position.moves()[0])
    return found


def request(path: str, body: dict) -> bytes:
    """Written by hand, as an HTTP library would cost the clients as much time as the server needs."""
    content = json.dumps(body)
    headers = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(content)}"
    return f"POST /api/v1/{path} HTTP/1.1\r\n{headers}\r\n\r\n{content}".encode()


async def ask_moves(port: int, cgps: list[str], seed: int, pause: float, until: float, tally: Tally) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    chance = random.Random(seed)
    while time.monotonic() < until:
        await asyncio.sleep(chance.uniform(0.5, 1.5) * pause)
        start = time.perf_counter()
        writer.write(request("moves", {"cgp": chance.choice(cgps)}))
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        tally.latencies.append(time.perf_counter() - start)
        tally.errors += not (head.startswith(b"http/1.1 200") and body.startswith(b'{"count"'))
    writer.close()


async def keep_simulating(port: int, running: asyncio.Event, tally: Tally) -> None:
    """Simulate until cancelled, starting again if a simulation is settled first."""
    question = {"cgp": "/".join(["15"] * 15) + " AEIOUUV/ 0/0 0", "seconds": 120, "candidates": 50}
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
        earlier = tally.rollouts
        try:
            writer.write(request("analysis", question))
            if not (status := await reader.readline()).startswith(b"HTTP/1.1 200"):
                raise RuntimeError(f"the simulation was refused: {status!r}")
            async for line in reader:
                if line.startswith(b"{"):
                    running.set()
                    report = json.loads(line)
                    tally.rollouts = earlier + report["rollouts"]
                    if report["done"]:
                        break
        finally:
            writer.close()


async def measure(port: int, cgps: list[str], clients: int, pause: float, seconds: float) -> Tally:
    tally = Tally()
    async with asyncio.timeout(seconds + 60), asyncio.TaskGroup() as tasks:
        if clients > 1:
            running = asyncio.Event()
            simulation = tasks.create_task(keep_simulating(port, running, tally))
            await running.wait()
        until = time.monotonic() + seconds
        await asyncio.gather(*(ask_moves(port, cgps, seed, pause, until, tally) for seed in range(clients)))
        if clients > 1:
            simulation.cancel()
    return tally


def report(port: int, pause: float, seconds: float) -> None:
    cgps = positions()
    asyncio.run(measure(port, cgps, 1, 0, 1))
    print("pause  clients  requests  errors  median ms  95th ms  95th / alone  rollouts")
    for wait in pause, 0:
        alone = asyncio.run(measure(port, cgps, 1, wait, seconds * (3 if wait else 0.5)))
        crowd = asyncio.run(measure(port, cgps, CLIENTS, wait, seconds))
        for clients, tally in (1, alone), (CLIENTS, crowd):
            print(
                f"{wait:5.2f}  {clients:7}  {len(tally.latencies):8}  {tally.errors:6}  "
                f"{tally.percentile(50):9.1f}  {tally.percentile(95):7.1f}  "
                f"{tally.percentile(95) / alone.percentile(95):11.1f}×  {tally.rollouts:8}"
            )


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="for each run with 20 clients, 2 to 60")
    parser.add_argument("--pause", type=float, default=0.25, help="a paced client's mean pause, up to 1")
    arguments = parser.parse_args()
    if not (2 <= arguments.seconds <= 60 and 0 < arguments.pause <= 1):
        parser.error("--seconds is from 2 to 60, and --pause above 0 and up to 1")
    with tempfile.TemporaryDirectory() as home:
        command, environment = [*SERVE, "--port", "0", "--no-open"], os.environ | {"TILEWRIGHT_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                report(urlsplit(server.stdout.readline().strip()).port, arguments.pause, arguments.seconds)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
