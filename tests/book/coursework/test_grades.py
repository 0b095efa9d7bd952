"""Marking a class, from a course site's download or on Gradescope."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

import pytest

from cltc_book.coursework.grades import student
from cltc_book.coursework.masters import assignments

ALWAYS_ODD = ("number % 2", "1")


def read(path):
    with path.open(encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("lastfirst_123_4567_1_ridgereg_clnb-1.ipynb", ("lastfirst", "123", "")),
        ("submissions/låst_first_LATE_12_34_5_6_x.ipynb", ("låst_first", "12", "late")),
        ("LATE_anon_a1B2c_4567_work.ipynb", ("anonymous", "a1B2c", "late")),
        ("First Last_88_assignsubmission_file_/a_1_2_b.ipynb", ("First Last", "88", "")),
        ("Participant_88_assignsubmission_file/work.ipynb", ("Participant", "88", "")),
        ("First Last_88_assignsubmission_file_2_translp.ipynb", ("First Last", "88", "")),
        ("someone/2_translp.ipynb", ("someone", "", "")),
        ("someone.ipynb", ("someone", "", "")),
    ],
)
def test_the_student_comes_from_the_downloads_name(file, expected):
    assert student(PurePosixPath(file)) == expected


def test_a_download_becomes_grades_feedback_and_a_leaderboard(tmp_path, cltc, hand_in, private):
    work, parity = tmp_path / "work", assignments(private)[-1]
    hand_in(work / "one_1_10_a.ipynb", parity, change=ALWAYS_ODD)
    hand_in(work / "two_2_20_a.ipynb", parity)
    hand_in(work / ".ipynb_checkpoints" / "a.ipynb", parity)
    hand_in(work / "=1+1.ipynb", parity, solutions=False, after=["raise OSError('\\x1b[2J\\nx')"])
    for name in ("cut.ipynb", "two_2_21_notes.pdf", "zed_3_30_a.pdf"):
        (work / name).write_text('{"cells": [')
    download = shutil.make_archive(tmp_path / "download", "zip", work)
    result = cltc("check", download, "-o", tmp_path / "g.csv", "--private", private, "--seed", 3)
    assert result.exit_code == 1 and "5/5" in result.stderr
    rows, check = read(tmp_path / "g.csv"), "6_parity #2: unseen numbers"
    assert [(r["student"], r["student_id"], r["points"], r["out_of"], r[check]) for r in rows] == [
        ("'=1+1", "", "0", "3", "0"),
        ("cut", "", "0", "", ""),
        ("one", "1", "1", "3", "0"),
        ("two", "2", "3", "3", "2"),
        ("zed", "3", "0", "", ""),
    ]
    assert "OSError: [2J x" in rows[0]["feedback"]
    assert "not a Jupyter notebook" in rows[4]["feedback"]
    assert len(list((tmp_path / "g-feedback").iterdir())) == 5
    assert "Divide by two" in (tmp_path / "g-feedback" / "one_1_10_a.feedback.txt").read_text()
    board = read(tmp_path / "g-leaderboard.csv")
    assert [(r["rank"], r["student"], r["score"]) for r in board] == [
        ("1", "two", "1.0"),
        ("2", "one", "0.75"),
    ]


def test_bad_paths_are_refused_before_any_code_runs(tmp_path, cltc, hand_in, known):
    assert "no .ipynb file" in str(cltc("check", tmp_path).exception)
    assert "no such file" in str(cltc("check", tmp_path / "absent").exception)
    work = hand_in(tmp_path / "a.ipynb", known[0])
    for output in (work, tmp_path / "absent" / "grades.csv"):
        assert "name a .tsv" in str(cltc("check", tmp_path, "--output", output).exception)
    assert "name a folder" in str(cltc("check", tmp_path, "--feedback", work).exception)
    assert "with .py files" in str(cltc("check", work, "--private", tmp_path).exception)
    assert "damaged" in str(cltc("check", work.rename(tmp_path / "a.zip")).exception)


@pytest.mark.skipif(not shutil.which("bash"), reason="run_autograder is a Bash script")
def test_the_autograder_runs_from_its_archive_alone(tmp_path, cltc, hand_in, private):
    cltc("export", tmp_path, "--gradescope", "--private", private, "--only", 6)
    with ZipFile(tmp_path / "6_parity.zip") as archive:
        assert {"setup.sh", "run_autograder"} <= set(archive.namelist())
        assert b"number % 2" not in archive.read("job.json")
        archive.extractall(tmp_path / "source")
    hand_in(tmp_path / "submission" / "a.ipynb", assignments(private)[-1], change=ALWAYS_ODD)
    shutil.rmtree(private)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = ["bash", "source/run_autograder"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert (results["score"], results["leaderboard"]) == (1, [{"name": "Score", "value": 0.75}])
    assert [(t["score"], t["max_score"], t["visibility"]) for t in results["tests"]] == [
        (1, 1, "visible"),
        (0, 2, "after_published"),
    ]
