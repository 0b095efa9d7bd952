"""Paired differences and their intervals."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from cltc_book.names import title
from cltc_book.plotting.charts import grid_shape
from cltc_book.plotting.style import line_styles
from cltc_lib.evaluation.intervals import Interval


def effects(panels: Mapping[str, Mapping[str, Mapping[str, Interval]]], xlabel: str) -> Figure:
    """A point and a bar for each interval, given by panel, then by row, then by series."""
    rows = list(dict.fromkeys(row for panel in panels.values() for row in panel))
    all_rows = [intervals for panel in panels.values() for intervals in panel.values()]
    series = list(dict.fromkeys(name for intervals in all_rows for name in intervals))
    styles = line_styles(series)

    down, across = grid_shape(len(panels))
    row_inches = 0.14 + 0.08 * len(series)
    figure = Figure(figsize=(7.4, 0.4 + down * (0.9 + len(rows) * row_inches)))
    grid = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
    step = min(0.3, 0.8 / len(series))  # Or many series would reach into the next row.
    handles = {}
    for spare in grid[len(panels) :]:
        spare.remove()
    for axes, (heading, panel) in zip(grid, panels.items(), strict=False):
        axes.axvline(0, color="#444444", linewidth=0.8)
        for row, intervals in panel.items():
            for name, interval in intervals.items():
                # The series of a row lie side by side, around its middle.
                place = rows.index(row) + step * (series.index(name) - (len(series) - 1) / 2)
                style = styles[name] | {"linestyle": ""}
                reach = [[interval.mean - interval.low], [interval.high - interval.mean]]
                handles[title(name)] = axes.errorbar(interval.mean, place, xerr=reach, **style)
        axes.set_yticks(range(len(rows)), [title(row) for row in rows])
        axes.set(title=title(heading), ylim=(len(rows) - 0.5, -0.5))
        axes.grid(axis="x")
    figure.supxlabel(xlabel, fontsize="medium")
    if len(handles) > 1:
        figure.legend(handles.values(), handles, loc="outside upper center", ncols=len(handles))
    return figure
