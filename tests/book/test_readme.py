import json
import os
import re
import subprocess
import sys
from pathlib import Path

from cltc_book.building import sources
from cltc_book.findings import headline

README = (sources.ROOT / "README.md").read_text("utf-8")


def test_its_figures_are_those_of_the_stored_run():
    assert "| Adaptive" in README
    assert headline.readme_text(README) == README


def test_its_links_lead_to_files():
    links = re.findall(r"\]\(([^)]+)\)", README)
    assert links and [link for link in links if not (sources.ROOT / link).exists()] == []


def test_its_workflow_runs_as_written(tmp_path):
    script = re.search(r"```bash\n(cltc example.*?)\n```", README, re.S)[1]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-ec", f"{script} --json"],
        cwd=tmp_path,
        env=os.environ | {"PATH": path, "CLTC_DATA": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[-1])["accuracy"] > 0.8
