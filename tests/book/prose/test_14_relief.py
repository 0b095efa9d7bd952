from cltc_book.building import sources
from cltc_book.building.store import Store
from cltc_lib.evaluation.results import mean, select

PAPERS = ["DictOnly", "CLNB.RidgeReg", "Winnow.profile", "Rocchio.profile"]


def points(page, experiment):
    return 100 * page.rows(experiment).pivot_table("value", "series", "metric", sort=False)


def gain(page, experiment, series):
    """In words, how far a system's mean AP is above that of the experiment's first."""
    rows = select(page.rows(experiment), metric="mean_ap").set_index("series")
    rows = 100 * rows[["value", "least_lead", "most_lead"]]
    value, least, most = rows.loc[f"Adaptive, {series}"]
    return f"{value - rows['value'].iloc[0]:.1f} points ({least:.1f} to {most:.1f})"


def test_the_files(page):
    (size,) = page.table("sizes").itertuples()
    page.says(f"There are {size.english:,} English texts, {size.pairs:,} pairs of words")
    page.says(f"and {size.haitian:,} messages to sort")
    page.says(f"Of these, {size.without:.0%} have none")
    page.says(f"and {size.several:.0%} have several. Only {size.common} labels have")
    page.says("About a thousand text messages")
    page.says("Most ask for none of them")
    page.says("word list of two thousand pairs")
    assert (round(size.haitian, -3), round(size.pairs, -3)) == (1000, 2000) and size.without > 0.5


def test_training_names_the_gap_and_asks_for_words(page):
    *_, gaps, advice = page.table("training")["line"]
    page.says("The list has no word for *shelter* or *tent*")
    page.says("the tool asks for words before labels")
    assert "shelter (tents, shelter, tent)" in gaps and "translate words" in advice


def test_adaptive_beats_searching(page):
    scores = points(page, "methods")
    tool, search = scores.loc["Adaptive"], scores.loc["Search, label's name"]
    page.says(f"macro-F1 {tool.macro_f1:.0f} and micro-F1 {tool.micro_f1:.0f}, far ahead of a")
    assert (tool - search)[["macro_f1", "micro_f1"]].min() > 20
    behind = tool.water_f1 - scores.water_f1["Search, dlo"]
    page.says(f"*dlo* is only {behind:.0f} points behind its {tool.water_f1:.0f}.")
    assert 0 < behind < 5


def test_adaptive_beats_the_papers_methods(page):
    scores = points(page, "methods")["macro_f1"]
    page.says(f"The best of the papers' methods has macro-F1 {scores[PAPERS].max():.0f}.")
    page.says("does not close the gap")
    assert scores[[*PAPERS, "DictOnly, adding 0.1"]].max() < scores["Adaptive"] - 10
    page.says("has lower figures for these methods")
    earlier = select(Store(sources.STORED, "06_clnb").runs(), dataset="disaster", metric="macro_f1")
    assert all(100 * mean(earlier, method=x) < scores[x] for x in ("DictOnly", "CLNB.RidgeReg"))


def test_the_ceiling(page):
    page.says(f"human translation adds {gain(page, 'methods', 'human translation')} to mean AP")
    page.says("A larger gap lies above Adaptive")
    ap = points(page, "methods")["mean_ap"]
    assert ap["Adaptive, human translation"] - ap["Adaptive"] > ap["Adaptive"] - ap[PAPERS].max()


def test_the_first_ten_minutes_are_better_spent_on_words(page):
    page.says(f"Ten minutes of words add {gain(page, 'hour', '10 minutes: words')} to mean AP")
    page.says(f"ten of answers add {gain(page, 'hour', '10 minutes: answers')}")
    page.says("The tool's first advice is right")
    ap = points(page, "hour")["mean_ap"].filter(like="10 minutes").rename(plan)
    assert ap["as advised"] == ap["words"] > ap["answers"]


def plan(series):
    return series.split(": ")[-1]


def test_the_whole_hour(page):
    page.says(f"The whole hour gives {gain(page, 'hour', '60 minutes: words')} on words")
    page.says(f"{gain(page, 'hour', '60 minutes: answers')} on answers")
    page.says(f"{gain(page, 'hour', '60 minutes: as advised')} by following the advice")
    ap = points(page, "hour")["mean_ap"]
    before, after = ap["Adaptive, no speaker"], ap.filter(like="60 minutes").rename(plan)
    page.says("Words add nothing after the first half hour")
    assert abs(after["words"] - ap["Adaptive, 30 minutes: words"]) < 0.2
    page.says("answers close only part of the gap")
    at_first = ap.filter(like="10 minutes").rename(plan)
    assert 1 < after["words"] - after["answers"] < at_first["words"] - at_first["answers"]
    page.says("the later advice is not shown to help")
    assert after["as advised"] < after["words"]
    page.says("chosen questions do no better than random ones")
    assert after["answers"] <= after["random answers"]
    page.says("No plan gains five points of mean AP")
    assert ap.max() - before < 5
    page.says("well below the model that never met the speaker")
    assert after["Answers alone, 60 minutes"] < before - 10


def test_the_audit(page):
    needs = page.table("needs").set_index("need")
    water, shelter = needs.loc["water"], needs.loc["shelter"]
    page.says(f"For water the model counts {water.counted:.0f} requests")
    page.says(f"are {water.true:.0f}, and the audit allows {water.low:.0f} to {water.high:.0f}")
    page.says(f"{shelter.counted:.0f} requests for shelter, where there are {shelter.true:.0f}.")
    page.says(f"puts the number between {shelter.low:.0f} and {shelter.high:.0f},")
    assert shelter.counted < shelter.low < shelter.true < shelter.high
    covered = needs["true"].between(needs["low"] - 1e-6, needs["high"] + 1e-6)
    page.says(f"hold the truth for {covered.sum()} of the {len(needs)} labels")


def test_what_misleads(page):
    page.says("*Kay* is *house*, but the label `buildings`")
    page.says("*Mouri* is *die*")
    worst = page.table("misleading")[["word", "label"]].head(2).to_numpy().tolist()
    assert worst == [["kay", "buildings"], ["mouri", "death"]]


def test_what_is_missed(page):
    misses = page.table("overlooked").set_index("label")
    shelter, food = misses.loc["shelter"], misses.loc["food"]
    page.says("One missing word, *tant* for *tent*, is in a large part of the missed requests")
    assert misses.index[0] == "shelter" and shelter["in so many"] > shelter["missed"] / 3
    assert (shelter["their best word"], shelter["listed"]) == ("tant", "no")
    page.says("*Grangou*, *hungry*, is listed")
    assert (food["their best word"], food["listed"]) == ("grangou", "yes")
