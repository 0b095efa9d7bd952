"""Audits of an untidy file, through the commands `ask` and `report`, against the known truth."""

import io
import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from cltc_lib import CrossLingualClassifier, datasets
from cltc_lib.datasets.example import FOLDER
from cltc_lib.errors import InputError, InputWarning
from cltc_lib.model import examples

WORDS = {"food": ("food", "manje"), "shelter": ("tent", "tant"), "water": ("water", "dlo")}
CLASSES = list(WORDS)
TRAIN = (
    "train --labelled english.tsv --dictionary words.tsv --unlabelled sms.csv --language ht "
    "--method dictonly --model m.cltc"
)
AUDITS = int(os.environ.get("CLTC_SIMULATED_AUDITS", 40))

pytestmark = pytest.mark.filterwarnings("ignore::cltc_lib.errors.InputWarning")


def untidy_messages(rng, size=400):
    """A quarter are one misleading message. Others repeat, in capitals or not, or have no words."""
    rows = []
    for number in range(size // 2):
        label = rng.choice(CLASSES, p=[0.5, 0.1, 0.4])
        meant = label if rng.random() < 0.7 else rng.choice(CLASSES)
        cues = [WORDS[meant][1]] * rng.integers(1, 4)
        filler = "".join("bcdfgjklmn"[int(digit)] + "a" for digit in str(number))
        rows.append((" ".join([*cues, filler]), str(label)))
    repeated = rng.zipf(1.5, size // 4) % len(rows)
    rows += [(rows[i][0].upper() + "!", rows[i][1]) for i in repeated]
    rows += [("dlo dlo antre lakay", "shelter")] * (size // 4) + [("???", "")] * 5
    return pd.DataFrame(rows, columns=["text", "true"]).sample(frac=1, random_state=rng)


class Job:
    """The files of one job, a speaker who knows the truth, and the commands."""

    def __init__(self, cltc):
        self.cltc = cltc
        english = [(f"{word} please", label) for label, (word, _) in WORDS.items()] * 5
        pd.DataFrame(english, columns=["text", "label"]).to_csv(
            "english.tsv", sep="\t", index=False
        )
        Path("words.tsv").write_text("\n".join("\t".join(pair) for pair in WORDS.values()))
        messages = untidy_messages(np.random.default_rng(0))
        messages[["text"]].to_csv("sms.csv", index=False)
        self.truth = dict(zip(messages["text"], messages["true"], strict=True))
        self.train()

    def train(self, flags=""):
        self.cltc(f"{TRAIN} {flags}")
        said = self.table("predict m.cltc sms.csv --with-text")
        self.said = said.assign(true=said["text"].map(self.truth)).query("true != ''")
        self.wrong = set(self.said.query("label != true")["text"])

    def table(self, line):
        text = io.StringIO(self.cltc(line).out)
        return pd.read_csv(text, sep="\t", dtype=str, keep_default_na=False)

    def ask(self, flags):
        sheet = self.table(f"ask m.cltc sms.csv {flags}")
        return sheet.assign(label=sheet["text"].map(self.truth))

    def report(self, *sheets):
        for number, sheet in enumerate(sheets):
            sheet.to_csv(f"{number}.csv", index=False)
        flags = " ".join(f"--audit {number}.csv" for number in range(len(sheets)))
        out, self.told = self.cltc(f"report m.cltc sms.csv {flags} --json")
        return json.loads(out)

    def covered(self, facts):
        """Whether the intervals hold the true accuracy, and each class's true share."""
        unanswered = self.said.query("note != 'answered'")
        true = [(unanswered["label"] == unanswered["true"]).mean()]
        true += [(self.said["true"] == name).mean() for name in CLASSES]
        intervals = [facts["accuracy"]["interval"], *map(facts["share_intervals"].get, CLASSES)]
        return [a - 1e-9 <= x <= b + 1e-9 for x, (a, b) in zip(true, intervals, strict=True)]


@pytest.fixture
def job(cltc, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(datasets, "pretrained_available", lambda language="en": False)
    # The typical words take most of a report's time, and no figure rests on them.
    monkeypatch.setattr(examples, "typical", lambda *_: {})
    return Job(cltc)


def wilson(right, drawn):
    return stats.binomtest(right, drawn).proportion_ci(method="wilson")


def test_the_intervals_cover_the_truth_about_95_times_in_100(job):
    """Set CLTC_SIMULATED_AUDITS, up to 498, and give pytest -s to see the figures."""
    first = [job.ask(f"--random -n 50 --seed {2 * run}") for run in range(AUDITS)]
    job.ask("-n 10").query("text != 'dlo dlo antre lakay'").to_csv("round.csv", index=False)
    job.train("--answers round.csv")
    covered, widths = [], []
    for run, sheet in enumerate(first):
        sheets = [sheet]
        if run % 2:  # A second sample, drawn after the round of questions.
            sheets.append(job.ask(f"--random -n 30 --seed {2 * run + 1}"))
        if run % 4 > 1:  # The speaker skips a few rows, and those are the model's mistakes.
            sheet.loc[sheet.index[sheet["text"].isin(job.wrong)][:4], "label"] = ""
        facts = job.report(*sheets)
        covered.append(job.covered(facts))
        widths.append(np.ptp(facts["accuracy"]["interval"]))
    coverage = np.mean(covered, axis=0)
    print("accuracy and classes:", coverage, "width:", np.mean(widths))
    # A true rate of 95% falls below this once in a hundred simulations.
    assert coverage.min() >= stats.binom.ppf(0.01, AUDITS, 0.95) / AUDITS
    assert coverage.mean() >= 0.94 and np.mean(widths) < 0.28


def test_every_copy_on_the_sheet_counts(job):
    sheet = job.ask("--random -n 100 --seed 0")
    right = int((~sheet["text"].isin(job.wrong)).sum())
    facts = job.report(sheet)
    assert (facts["accuracy"]["value"], facts["accuracy"]["documents"]) == (right / 100, 100)
    assert facts["accuracy"]["interval"] == pytest.approx(wilson(right, 100))
    assert facts["cautions"] == [] and job.told == ""
    answered_once = sheet.assign(label=sheet["label"].mask(sheet["text"].duplicated(), ""))
    spoilt_ids = sheet.assign(id="1.2E+18")
    for same in (answered_once, spoilt_ids, sheet[["text", "label"]], sheet.sort_values("label")):
        assert job.report(same) == facts


def test_repeats_that_were_removed_are_put_back(job):
    sheet = job.ask("--random -n 100 --seed 0")
    words = sheet["text"].str.lower().str.rstrip("!")
    as_dict = dict(zip(sheet["text"], sheet["label"], strict=True))
    classifier, whole = CrossLingualClassifier.load("m.cltc"), job.report(sheet)
    assert len(as_dict) < 80
    for facts in (
        job.report(sheet[~words.duplicated()]),
        classifier.report("sms.csv", audit=as_dict),
    ):
        assert facts["accuracy"]["value"] == pytest.approx(whole["accuracy"]["value"], abs=0.05)
        assert facts["shares"] == pytest.approx(whole["shares"], abs=0.05)


def test_a_second_sample_adds_the_documents_that_are_new(job):
    assert len({tuple(job.ask("--random")["id"]) for _ in range(4)}) > 1
    first, second = (job.ask(f"--random -n 60 --seed {seed}") for seed in (0, 1000))
    both = len({*first["id"], *second["id"]})
    facts = job.report(first, second)
    assert 60 < facts["accuracy"]["documents"] == both < 120
    assert job.report(pd.concat([first, second])) == facts
    assert job.report(first, first) == job.report(first, first[:20]) == job.report(first)
    without_ids = job.report(first.drop(columns="id"), second.drop(columns="id"))
    assert without_ids["accuracy"]["documents"] == pytest.approx(both, abs=3)


def test_skipped_rows_widen_the_intervals_as_far_as_they_could_change_them(job):
    sheet = job.ask("--random -n 100 --seed 0")
    is_single = ~sheet["text"].str.lower().str.rstrip("!").duplicated(keep=False)
    hard = sheet.index[sheet["text"].isin(job.wrong) & is_single][:8]
    right = int((~sheet["text"].isin(job.wrong)).sum())
    sheet.loc[hard, "label"] = ""
    facts = job.report(sheet)
    assert (facts["accuracy"]["documents"], facts["accuracy"]["skipped"]) == (92, 8)
    expected = wilson(right, 100).low, wilson(right + 8, 100).high
    assert facts["accuracy"]["interval"] == pytest.approx(expected)
    assert "skipped: 8" in facts["cautions"][0] and "skipped: 8" in job.told
    blanks_last = sheet.sort_values("label", ascending=False)
    assert job.report(blanks_last) == facts
    for answer in CLASSES:
        filled = job.report(sheet.replace({"label": {"": answer}}))["share_intervals"]
        for name in CLASSES:
            low, high = facts["share_intervals"][name]
            assert low <= filled[name][0] and filled[name][1] <= high


def test_a_sheet_that_was_left_half_way_is_a_smaller_sample(job):
    sheet = job.ask("--random -n 100 --seed 0")
    expected = job.report(sheet[:50])
    sheet.loc[50:, "label"] = ""
    facts = job.report(sheet)
    assert facts["accuracy"] == expected["accuracy"] and facts["shares"] == expected["shares"]
    assert "last rows (50)" in job.told


def test_training_on_an_audits_mistakes_cannot_flatter_the_model_unseen(job):
    sheet = job.ask("--random -n 100 --seed 0")
    mistakes = sheet[sheet["text"].isin(job.wrong)]
    mistakes.to_csv("mistakes.csv", index=False)
    job.train("--answers mistakes.csv")
    facts = job.report(sheet)
    assert all(job.covered(facts)) and "more rows of the audit than chance" in job.told


def test_a_dropped_sheet_is_named_in_the_terminal_and_the_other_is_used(job):
    used_up, sound = (job.ask(f"--random -n 40 --seed {seed}") for seed in (0, 1))
    doubtful = job.said.sort_values("score")[["text", "true"]].drop_duplicates()[:60]
    expected = job.report(sound)
    facts = job.report(doubtful.rename(columns={"true": "label"}), sound)
    assert facts["accuracy"] == expected["accuracy"] and "“0.csv” was not used" in job.told
    used_up.to_csv("used.csv", index=False)
    job.train("--answers used.csv")
    told = job.cltc("report m.cltc sms.csv --audit used.csv -o page.html").err
    assert "“used.csv” was not used" in told and "do not train on it" in told
    assert "“used.csv” was not used" in Path("page.html").read_text("utf-8")
    assert job.report(used_up, sound)["accuracy"] == job.report(sound)["accuracy"] is not None


def cut_down(said):
    yield said[["id", "label", "text"]]
    yield said[["id", "text", "label"]][:12]
    yield said[["text", "label"]].sample(60, random_state=0)
    yield said.assign(label=said["label"].str.upper()).sort_values("score")[["text", "label"]]


def test_predictions_never_pass_for_an_audit(job):
    honest = job.ask("--random -n 50 --seed 3")
    expected = job.report(honest)["accuracy"]
    of_the_sample = job.said.set_index("id").loc[honest["id"], ["label", "text"]].reset_index()
    of_another_model = job.said[["id", "label", "text"]].replace({"label": {"food": "water"}})
    for sheet in (*cut_down(job.said), of_the_sample, of_another_model):
        assert job.report(sheet)["accuracy"] is None and "own predictions" in job.told
    assert job.report(job.said[["text", "label"]], honest)["accuracy"] == expected
    job.said[["text", "label"]].to_csv("said.csv", index=False)
    assert "its own predictions" in job.cltc("report m.cltc said.csv").out


def test_a_speaker_may_agree_with_a_good_model_on_every_row(job):
    job.truth = dict(zip(job.said["text"], job.said["label"], strict=True))
    for flags, rows in ("-n 8 --seed 0", 8), ("-n 60 --seed 2024", 60), ("-n 900 --seed 5", 400):
        assert job.report(job.ask(f"--random {flags}"))["accuracy"]["documents"] == rows
    sheet = job.ask("--random -n 60")
    for tidied in sheet.sort_values("text"), sheet[["text", "label"]].drop(index=[3, 9]):
        assert job.report(tidied)["accuracy"]["value"] == 1


def test_predictions_never_pass_for_answers(job):
    job.ask("-n 10").to_csv("round.csv", index=False)
    for earlier in "", "--answers round.csv":
        job.train(earlier)
        few = job.said.query("note == ''")[["label", "text"]][:12]
        for sheet in few, *(sheet for sheet in cut_down(job.said) if len(sheet) >= 20):
            sheet.to_csv("said.csv", index=False)
            told = job.cltc(f"{TRAIN} {earlier} --answers said.csv", fails=True).err
            assert "said.csv: seems to hold a model's predictions" in told


def test_a_speaker_who_agrees_with_the_model_may_still_teach_it(job):
    sheets = ""
    for number, flags in enumerate(["-n 30", "-n 30 --random --seed 7", "-n 900"]):
        sheet = job.ask(flags)
        sheet["label"] = sheet["text"].map(dict(job.said[["text", "label"]].to_numpy()))
        sheet.to_csv(f"round{number}.csv", index=False)
        sheets += f" --answers round{number}.csv"
        job.train(sheets)
    assert set(job.said["note"]) == {"answered"}


def test_python_gets_what_the_commands_get(job):
    classifier = CrossLingualClassifier.load("m.cltc")
    assert len({tuple(classifier.ask("sms.csv", random=True)["id"]) for _ in range(4)}) > 1
    classifier.set_params(random_state=0)
    sheets = [classifier.ask("sms.csv", 50, random=True) for _ in range(2)]
    for seed, sheet in enumerate(sheets):
        assert list(sheet["id"]) == list(job.ask(f"--random -n 50 --seed {seed}")["id"])
        sheet["label"] = sheet["text"].map(job.truth).mask(np.arange(50) % 9 == 0)
    with pytest.warns(InputWarning, match="speaker skipped"):
        facts = classifier.report("sms.csv", audit=sheets)
    assert facts == job.report(*sheets) | {"name": "the documents"}

    said = classifier.classify("sms.csv")
    pairs = list(zip(said["text"], said["label"], strict=True))
    classifier.set_params(dictionary="words.tsv")
    for predictions in said[["id", "label", "text"]], pairs, dict(pairs):
        with pytest.warns(InputWarning, match="own predictions"):
            assert classifier.report("sms.csv", audit=predictions)["accuracy"] is None
        with pytest.raises(InputError, match="a model's predictions"):
            classifier.fit("english.tsv", unlabelled="sms.csv", answers=predictions)


def test_the_examples_own_audit_is_a_speakers():
    classifier = CrossLingualClassifier(FOLDER / "words.tsv", language="es", source_vectors=None)
    classifier.fit(FOLDER / "english.tsv", unlabelled=FOLDER / "spanish.tsv")
    facts = classifier.report(FOLDER / "spanish.tsv", audit=FOLDER / "audit.tsv")
    assert (facts["accuracy"]["value"], facts["cautions"]) == (1, [])
