import numpy as np
import pytest

from cltc_lib.evaluation.results import mean, select

KINDS = ("trained", "pretrained")


def both(page, experiment):
    return [page.rows(f"{experiment}_{kind}") for kind in KINDS]


@pytest.mark.parametrize("kind", KINDS)
def test_the_neighbours_of_a_colour(page, kind):
    page.says("the neighbours of a colour are the *other* colours")
    neighbours = page.table(f"neighbours_{kind}").set_index("word")["neighbours"]
    colours = {"black", "blue", "green", "magenta", "orange", "pink", "purple", "white", "yellow"}
    assert set(neighbours["red"].split(", ")) <= colours


@pytest.mark.parametrize("kind", KINDS)
def test_the_heat_maps_have_four_blocks(page, kind):
    page.says("show the same four blocks")
    in_a_block = np.kron(np.eye(4), np.ones((3, 3))).astype(bool)
    for _, cosines in page.table(f"cosines_{kind}").groupby("language"):
        square = cosines["value"].to_numpy().reshape(12, 12)
        within = square[in_a_block & ~np.eye(12, dtype=bool)]
        assert within.mean() > square[~in_a_block].mean() + 0.3


def test_the_shared_shape(page):
    trained, pretrained = map(mean, both(page, "agreement"))
    page.says(f"is {trained:.2f} for the trained vectors and {pretrained:.2f} for the pretrained")
    page.says("The shared shape is real, and it is far from exact")
    assert all(rows["value"].between(0.05, 0.8).all() for rows in both(page, "agreement"))


def test_pretrained_vectors_translate_better(page):
    scores = both(page, "translation")
    trained, pretrained = (mean(rows, fraction=1.0) for rows in scores)
    page.says(f"reach {trained:.2f} on average over the languages")
    page.says(f"and the pretrained {pretrained:.2f}. (The left end is too noisy to rank them")
    assert pretrained > trained
    smallest = [select(rows, fraction=0.01)["value"] for rows in scores]
    assert abs(smallest[0].mean() - smallest[1].mean()) < min(each.std() for each in smallest)


def test_rare_words_get_poor_vectors(page):
    trained, pretrained = (
        rows.groupby("variant", sort=False)["value"].mean().to_numpy()
        for rows in both(page, "ranks")
    )
    page.says(f"score {trained[0]:.2f} on the commonest words and {trained[-1]:.2f} on the rarest")
    page.says(f"many times, score {pretrained[0]:.2f} and {pretrained[-1]:.2f}")
    page.says("A vector needs many sightings of its word")
    assert trained[-1] < trained[0] / 2 and np.ptp(pretrained) < 0.1


def test_only_pretrained_vectors_help_a_classifier(page):
    tables = [rows.pivot_table("value", "dataset", "method") for rows in both(page, "classifying")]
    trained, pretrained = (100 * (each["CLNB.RidgeReg"] - each["DictOnly"]) for each in tables)
    page.says(f"extension gains {pretrained['news']:.0f} [points]")
    page.says(f"with pretrained vectors, and loses {-trained['news']:.0f} with trained ones")
    page.says(f"they lose {-trained['debian-tags']:.0f} points")
    page.says(f"where the pretrained ones gain {pretrained['debian-tags']:.0f}")
    assert trained.max() < 0 < pretrained.min()


def test_a_hundredth_of_a_dictionary_cannot_fix_the_map(page):
    page.says("One per cent of our dictionaries is fewer pairs than the pretrained vectors have")
    training_pairs = select(page.rows("translation_pretrained"), fraction=0.01)["pairs"]
    assert 2 * training_pairs.max() < 300
