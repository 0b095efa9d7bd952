"""Paired differences and their intervals."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from cltc_book.names import title
from cltc_book.plotting.style import line_styles
from cltc_lib.evaluation.intervals import Interval

_STEP = 0.25  # Between the series of a row, which lie side by side around its middle.


def effects(panels: Mapping[str, Mapping[str, Mapping[str, Interval]]], xlabel: str) -> Figure:
    """Intervals in points, given by panel, row and series. All rows have the same few series."""
    figure = Figure(figsize=(7.4, 3))
    grid = figure.subplots(1, len(panels), sharey=True, squeeze=False).ravel()
    handles = {}
    for axes, (heading, rows) in zip(grid, panels.items(), strict=True):
        axes.axvline(0, color="#444444", linewidth=0.8)
        for middle, intervals in enumerate(rows.values()):
            styles = line_styles(intervals)
            for slot, (name, interval) in enumerate(intervals.items()):
                place = middle + _STEP * (slot - (len(intervals) - 1) / 2)
                style = styles[name] | {"linestyle": ""}
                centre, reach = 100 * interval.mean, 100 * (interval.high - interval.mean)
                handles[title(name)] = axes.errorbar(centre, place, xerr=reach, **style)
        axes.set_yticks(range(len(rows)), list(rows))
        axes.set(title=heading, ylim=(len(rows) - 0.5, -0.5))
        axes.grid(axis="x")
    figure.supxlabel(xlabel, fontsize="medium")
    figure.legend(handles.values(), handles, loc="outside upper center", ncols=len(handles))
    return figure
