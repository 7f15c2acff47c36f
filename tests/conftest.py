import os
import tempfile

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Keep the tests, and the commands that they start, out of the user's own folders."""
    if not hasattr(config, "workerinput"):
        home = tempfile.TemporaryDirectory(prefix="tilewright-tests-")
        config.add_cleanup(home.cleanup)
        os.environ["TILEWRIGHT_HOME"] = home.name
