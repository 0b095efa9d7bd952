import pandas as pd
import pytest

from cltc_book.plotting import charts
from cltc_book.plotting.style import colour, hatch, line_styles

RUNS = pd.DataFrame(
    [("kNN", 1.0, 0.5), ("kNN", 1.0, 0.7), ("kNN", 0.1, 0.2), ("CCA", 1.0, 0.9)],
    columns=["method", "fraction", "value"],
)


def test_curves_draw_means_and_a_level_for_a_lone_point():
    knn, cca = charts.curves(RUNS, xlabel="x", ylabel="y").axes[0].get_lines()
    assert knn.get_xydata().ravel() == pytest.approx([0.1, 0.2, 1, 0.6])
    assert cca.get_xydata().ravel() == pytest.approx([0.1, 0.9, 1, 0.9])


def test_a_control_is_a_broken_line_with_no_band():
    axes = charts.curves(RUNS, xlabel="x", ylabel="y", controls=["CCA"]).axes[0]
    _, control = axes.get_lines()
    assert list(control.get_ydata()) == [0.9, 0.9] and control.get_linestyle() == "--"
    assert len(axes.collections) == 1


def test_a_few_shares_are_written_out_on_a_logarithmic_axis():
    runs = RUNS.replace({"fraction": {0.1: 0.25}})
    figure = charts.curves(runs, xlabel="x", ylabel="y", logx=True)
    labels = figure.axes[0].get_xticklabels(which="both")
    assert [label.get_text() for label in labels] == ["25%", "100%"]


def test_bars_are_as_long_as_the_means():
    axes = charts.bars(RUNS[RUNS.fraction == 1], xlabel="x").axes[0]
    assert [bar.get_width() for bar in axes.patches] == pytest.approx([0.6, 0.9])
    assert [label.get_text() for label in axes.get_yticklabels()] == ["kNN", "CCA"]


def test_a_table_keeps_the_order_of_the_rows():
    table = charts.table(RUNS, index="method", columns="fraction", digits=2)
    assert table.values.tolist() == [["0.60 ± 0.14", "0.20"], ["0.90", "–"]]


def test_a_method_has_one_colour_and_its_variants_differ_in_dashes():
    assert colour("CLNB.CCA") == colour("CCA, regularised") == colour("CCA") != colour("kNN")
    plain, variant = line_styles(["CCA", "CCA, regularised"]).values()
    assert plain["linestyle"] != variant["linestyle"]


def test_no_two_series_share_a_style():
    names = [f"Winnow, variant {n}" for n in range(12)] + [f"other {n}" for n in range(20)]
    styles = line_styles([*names, "MiniLM", "LaBSE", "gensim"]).values()
    assert len({(style["color"], style["linestyle"]) for style in styles}) == len(styles)
    assert len({(style["color"], style["marker"]) for style in styles}) == len(styles)
    assert len({(style["color"], hatch(style)) for style in styles}) == len(styles)


def test_two_levels_of_one_method_differ():
    levels = RUNS.replace({"CCA": "Winnow, words"})
    levels.loc[len(levels)] = ("Winnow, lemmas", 1.0, 0.8)
    _, words, lemmas = charts.curves(levels, xlabel="x", ylabel="y").axes[0].get_lines()
    assert words.get_linestyle() != lemmas.get_linestyle()


def test_languages_are_named_in_words_and_other_short_labels_are_left_alone():
    runs = RUNS.assign(language=["tum", "tum", "ban", "pt"], variant="new")
    axes = charts.bars(runs, x="language", panels="variant", xlabel="x").axes[0]
    names = ["Tumbuka", "Balinese", "Portuguese"]
    assert [label.get_text() for label in axes.get_yticklabels()] == names
    assert axes.get_title() == "new"
    table = charts.table(runs, index=["variant", "language"], columns="fraction")
    assert list(table.index) == [("new", name) for name in names]
    assert table.index.names == ["variant", "language"]
