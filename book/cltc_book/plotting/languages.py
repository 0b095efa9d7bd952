"""Many languages in one figure."""

from collections.abc import Collection, Sequence

import pandas as pd
from matplotlib.figure import Figure

from cltc_book.plotting.style import line_styles

_ROWS = 42


def ladder(runs: pd.DataFrame, series: Sequence[str], marked: Collection[str]) -> Figure:
    """A row of dots for each ``row`` of the runs, sorted by the first of the ``series``.

    A third series is drawn as rings. The ``marked`` rows are shaded and starred. A long list
    continues in a second column.
    """
    table = runs.pivot_table("value", "row", "series").sort_values(series[0], ascending=False)
    present = [name for name in series if name in table]
    columns = 1 + (len(table) > _ROWS / 2)
    height = -(-len(table) // columns)
    figure = Figure(figsize=(7.4, 1.3 + 0.19 * height))
    panels, styles = (
        figure.subplots(1, columns, sharex=True, squeeze=False)[0],
        line_styles(present),
    )
    for number, axes in enumerate(panels):
        part = table.iloc[number * height : (number + 1) * height]
        for name in present:
            look: dict = {"color": styles[name]["color"], "marker": styles[name]["marker"]}
            if name in series[2:]:
                look = {"color": "black", "marker": "o", "fillstyle": "none", "mew": 0.9}
            axes.plot(part[name], range(len(part)), linestyle="", label=name, ms=6, **look)
        for place in (i for i, row in enumerate(part.index) if row in marked):
            axes.axhspan(place - 0.5, place + 0.5, color="#FBEFC8", lw=0, zorder=0)
        labels = [f"* {row}" if row in marked else row for row in part.index]
        axes.set_yticks(range(len(part)), labels, fontsize=8)
        axes.set(xlabel="Accuracy", ylim=(height - 0.4, -0.6))
        axes.grid()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure
