import os
import tempfile
from collections import defaultdict
from random import Random

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--sample", type=int, metavar="N", help="run only N of each parametrized test's cases")


def pytest_collection_modifyitems(config, items):
    if (most := config.getoption("sample")) is None:
        return
    cases = defaultdict(list)
    for item in items:
        cases[item.nodeid.partition("[")[0]].append(item)
    kept = {item for name, own in cases.items() for item in Random(name).sample(own, min(most, len(own)))}
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


def pytest_configure(config):
    """Keep the tests, and the commands that they start, out of the user's own folders."""
    if not hasattr(config, "workerinput"):
        home = tempfile.TemporaryDirectory(prefix="tilewright-tests-")
        config.add_cleanup(home.cleanup)
        os.environ["TILEWRIGHT_HOME"] = home.name
