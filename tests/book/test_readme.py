import json
import re
import shlex

from cltc_book.building import sources
from cltc_book.findings import headline

README = (sources.ROOT / "README.md").read_text("utf-8")


def test_its_figures_are_those_of_the_stored_run():
    assert "| Adaptive" in README
    assert headline.readme_text(README) == README


def test_its_links_lead_to_files():
    links = re.findall(r"\]\(([^)]+)\)", README)
    assert links and [link for link in links if not (sources.ROOT / link).exists()] == []


def test_its_workflow_runs_as_written(tmp_path, monkeypatch, cltc):
    """But for the names, which need the English model. `make installs` runs all of it."""
    script = re.search(r"```bash\n(cltc example.*?)\n```", README, re.S)[1]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    lines = f"{script} --json".replace("&&", "\n").splitlines()
    for program, *words in filter(None, (shlex.split(line, comments=True) for line in lines)):
        if program == "cd":
            monkeypatch.chdir(*words)
        elif "names.cltc" not in words:
            assert program == "cltc"
            last = cltc("", *words)
    assert json.loads(last.out)["accuracy"] > 0.8
