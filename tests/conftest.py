import os
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

BRAWL = Path(__file__).parents[1] / "examples" / "brawl"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Speaks English, and makes the example plug-in known as its installation would."""
    os.environ["LANGUAGE"] = "en"
    site = tempfile.TemporaryDirectory()
    config.add_cleanup(site.cleanup)
    os.environ["SCATHE_HOME"] = str(Path(site.name, "home"))  # none of the user's own games
    project = tomllib.loads((BRAWL / "pyproject.toml").read_text("utf-8"))["project"]
    points = "".join(f"{k} = {v}\n" for k, v in project["entry-points"]["scathe.systems"].items())
    info = Path(site.name) / "scathe_brawl-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n", "utf-8")
    (info / "entry_points.txt").write_text(f"[scathe.systems]\n{points}", "utf-8")
    paths = [site.name, str(BRAWL / "src")]
    sys.path += paths
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.getenv("PYTHONPATH"), *paths]))


@pytest.fixture(autouse=True)
def _forgetting_named_games():
    yield
    os.environ.pop("SCATHE_GAME_FILES", None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With SCATHE_NO_SKIP=1, as in CI, a skipped test is a failed one."""
    report = yield
    if report.skipped and os.getenv("SCATHE_NO_SKIP") == "1":
        report.outcome, report.longrepr = "failed", f"no skip is allowed: {report.longrepr}"
    return report
