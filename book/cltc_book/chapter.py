"""What a running notebook uses: checked parameters, recorded results, figures and tables."""

import gc
import inspect
import json
import os
import platform
import textwrap
import time
import warnings
from collections.abc import Callable, Sequence
from html import escape
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import HTML, Image, Markdown, display
from matplotlib import pyplot
from matplotlib.figure import Figure

from cltc_book.building import history, own_data, own_files, parameters, prose, sources
from cltc_book.building.store import Store, no_runs, read_frame, write_frame
from cltc_book.plotting.style import use_book_style
from cltc_lib import datasets
from cltc_lib.errors import CltcError, DataUnavailable, MethodError
from cltc_lib.evaluation.benchmark import Benchmark
from cltc_lib.evaluation.results import KEY, summarise

_RECORDED_PACKAGES = ("cltc", "numpy", "scipy", "scikit-learn", "gensim", "pandas")
_DPI = 150


class Chapter:
    """Made in a notebook's set-up cell, as ``Chapter(name, globals())``.

    It checks the notebook's parameters and converts them in place, so plain papermill is as strict
    as ``cltc run``. Results go to the folder ``CLTC_RESULTS``, by default ``_build/results``.
    """

    def __init__(self, name: str, namespace: dict[str, Any]) -> None:
        self._declared = history.declared(name, namespace)
        self._values = parameters.checked(
            self._declared, history.given(self._declared, namespace), "quick", name
        )
        if self._values.get("vectors") == "auto":
            self._values["vectors"] = "pretrained" if datasets.pretrained_available() else "trained"
        use_book_style()
        gc.set_threshold(200_000)  # Or the collector would keep walking through every token.
        warnings.filterwarnings("ignore", "IProgress not found")  # No page shows progress bars.
        self.scale = os.environ.get("CLTC_PROFILE", "quick")
        self._start = time.monotonic()
        self.own_data: Benchmark | None = None
        """The reader's own files, if the parameters name any."""
        has_own_files = own_files.are_named(self._values)
        if has_own_files and self._values.keys() >= {"languages", *own_files.NAMES}:
            self._load_own_data()
        prose.begin(has_own_files)
        namespace.update(self._values)
        self.store = Store(Path(os.environ.get("CLTC_RESULTS", "_build/results")), name)
        self.store.clear()
        self._experiments: dict[str, pd.DataFrame] = {}
        self._not_recomputed: dict[str, str] = {}
        self._missing: set[str] = set()
        self._record()
        if self._values.get("vectors") == "trained" and not self.own_data:
            self.notice(
                "This run uses trained vectors",
                "They were trained here, on far less text than the stored run's pretrained ones, "
                "so methods that rest on vectors score much lower. Chapter 2 measures the gap.",
            )

    def shares(self, wanted: Sequence[float]) -> list[float]:
        """The wanted shares of the dictionary, or larger ones if the reader's list is short."""
        if not self.own_data:
            return list(wanted)
        return own_data.shares(wanted, len(self.own_data.dictionary))

    def experiment(
        self,
        name: str,
        protocol: Callable[..., pd.DataFrame],
        /,
        *args: Any,
        optional: bool = False,
        **kwargs: Any,
    ) -> pd.DataFrame:
        """Run a protocol and record its rows; if its data is out of reach, use the stored rows.

        ``optional`` marks one that needs an optional extra, which even ``--strict`` may go without.
        """
        return self._obtain(f"{name}.csv", lambda: protocol(*args, **kwargs), optional)

    def table(
        self,
        name: str,
        make: Callable[..., pd.DataFrame],
        /,
        *args: Any,
        optional: bool = False,
        **kwargs: Any,
    ) -> pd.DataFrame:
        """Like :meth:`experiment`, for a table that is not result rows."""
        return self._obtain(f"{name}.json", lambda: make(*args, **kwargs), optional)

    def costly(
        self, name: str, protocol: Callable[..., pd.DataFrame], /, *args: Any, **kwargs: Any
    ) -> pd.DataFrame:
        """An :meth:`experiment` for which a quick run on the book's data shows the stored rows."""
        if self.scale == "paper" or self.own_data:
            return self.experiment(name, protocol, *args, **kwargs)
        return self._fall_back(f"{name}.csv", "Only a run with “--scale paper” recomputes them.")

    def stored(self, name: str) -> pd.DataFrame:
        """The stored rows of an experiment that this run's parameters leave out."""
        return self._fall_back(f"{name}.csv", "This run's parameters leave them out.")

    def results(self) -> dict[str, pd.DataFrame]:
        """The runs of every chapter: this build's, or else the stored ones."""
        runs, borrowed = {}, []
        for name in sources.notebooks():
            if name not in sources.SUMMARY_PAGES:
                store = Store(self.store.folder, name)
                facts = store.facts()
                ran_here = bool(facts) and not store.is_of_own_data()
                if not ran_here:
                    store = Store(sources.STORED, name)
                if not ran_here or facts["missing"]:
                    borrowed.append(name)
                runs[name] = store.runs()
        if borrowed:
            self.notice(
                "Partly from the stored run",
                f"Some rows of {', '.join(borrowed)} were not recomputed here.",
            )
        return runs

    def figure(self, figure: Figure, name: str, *, caption: str, alt: str) -> None:
        """Show a figure. The book numbers it, and links to it by name."""
        image = BytesIO()
        figure.savefig(
            image, format="png", dpi=_DPI, bbox_inches="tight", metadata={"Software": None}
        )
        pyplot.close(figure)
        facts = {"name": name, "caption": caption, "alt": alt}
        width = round(figure.get_figwidth() * 100)
        display(Image(image.getvalue(), width=width), metadata={"cltc_figure": facts})
        numbered = f"Figure {prose.figure_number(name)}. {caption}"
        display(HTML(f"<p><em>{escape(numbered)}</em></p>"), metadata={"cltc_caption": True})

    def show(self, frame: pd.DataFrame, caption: str, digits: int = 3) -> None:
        """Show a table under its caption. A row index that only counts is left out."""
        counts = frame.index.names == [None] and pd.api.types.is_integer_dtype(frame.index)
        table = frame.rename_axis(columns=[None] * frame.columns.nlevels).to_html(
            index=not counts,
            border=0,
            na_rep="–",
            float_format=lambda x: f"{x:,.{digits}f}",
            index_names=False,
        )
        table = table.replace(" ± ", "&nbsp;±&nbsp;")
        display(
            HTML(f'<p class="table-caption">{escape(caption)}</p><div class="scroll">{table}</div>')
        )

    def glue(self, **values: Any) -> None:
        """Hand measured values to the prose."""
        plain = {key: x.item() if isinstance(x, np.generic) else x for key, x in values.items()}
        prose.tell(plain)
        if "CLTC_RESULTS" in os.environ:  # The book's own commands read them from the outputs.
            from myst_nb import glue

            for key, value in plain.items():
                glue(key, value, display=False)

    def source(self, *functions: Callable[..., Any]) -> None:
        """Print functions from the library's source, beside the equations that they compute."""
        for function in functions:
            code = textwrap.dedent(inspect.getsource(function))
            heading = f"From `{function.__module__}`:"
            display(Markdown(f"{heading}\n\n```python\n{code}```"), metadata={"cltc_source": True})

    def expect(self, holds: object, statement: str) -> None:
        """Check a statement of the prose against this run, and say so on the page if it fails.

        A strict run with the chapter's own parameters stops instead.
        """
        if holds:
            return
        own = parameters.checked(self._declared, {}, self.scale, self.store.chapter)
        own["vectors"] = "pretrained"
        has_own_parameters = all(own[name] == value for name, value in self._values.items())
        if os.environ.get("CLTC_STRICT") and has_own_parameters:
            raise CltcError(f"the text says that {statement}, and the run does not bear it out")
        self.notice(
            "This run differs from the text",
            f"The text says that {statement}. This run does not bear that out.",
        )

    def notice(self, title: str, text: str) -> None:
        """Show a boxed note."""
        heading = f'<p class="admonition-title"><strong>{escape(title)}</strong></p>'
        display(HTML(f'<div class="admonition note">{heading}<p>{escape(text)}</p></div>'))

    def _load_own_data(self) -> None:
        self.own_data, account = own_data.load(self._values)
        fractions = self._values.get("fractions")
        if fractions and fractions == self._declared["fractions"].value(self.scale):
            self._values["fractions"] = self.shares(fractions)
            listed = ", ".join(f"{share:.0%}" for share in self._values["fractions"])
            account += f" The shares of the word list that suit its length are {listed}."
        self.notice("This run uses your own files", account)

    def _obtain(
        self, file: str, compute: Callable[[], pd.DataFrame], optional: bool
    ) -> pd.DataFrame:
        try:
            return self._keep(file, compute())
        except MethodError as error:
            self._keep(file, error.results)
            raise
        except DataUnavailable as error:
            if self.own_data and not optional:
                raise
            if not optional:
                stored = Store(sources.STORED, self.store.chapter).frames / file
                if os.environ.get("CLTC_STRICT") or not stored.exists():
                    raise
                self._missing.add(file)
            return self._fall_back(file, f"The cause: {str(error).rstrip('.')}.")

    def _fall_back(self, file: str, reason: str) -> pd.DataFrame:
        path = Store(sources.STORED, self.store.chapter).frames / file
        if self.own_data or not path.exists():  # The stored rows are of the book's data.
            self.notice("Not run", f"There are no rows for “{path.stem}”. {reason}")
            return no_runs()
        self._not_recomputed[file] = reason
        origin = (
            f"The rows of “{path.stem}” come from the stored run, with its parameters. {reason}"
        )
        if file in self._missing:
            self.notice("Not recomputed here", origin)
        else:  # This run was never meant to make them, so a quiet line will do.
            display(HTML(f'<p class="table-caption">Not recomputed here. {escape(origin)}</p>'))
        return self._keep(file, read_frame(path))

    def _keep(self, file: str, frame: pd.DataFrame) -> pd.DataFrame:
        """Write a frame and read it back, so that fresh and stored rows behave alike."""
        path = self.store.frames / file
        if path.suffix == ".csv":
            frame = frame if len(frame) else no_runs()
            repeated = frame.duplicated([*KEY, "run"])
            if repeated.any():
                raise ValueError(
                    f"two rows share a key and a run: {frame[repeated].iloc[0].to_dict()}"
                )
            self._experiments[file] = frame.assign(recomputed=file not in self._not_recomputed)
        write_frame(frame, path)
        self._record()
        return read_frame(path)

    def _record(self) -> None:
        frames = list(self._experiments.values()) or [no_runs().assign(recomputed=True)]
        runs = pd.concat(frames).drop_duplicates([*KEY, "run"])
        fresh = runs.groupby(KEY, sort=False)["recomputed"].all().to_numpy()
        write_frame(summarise(runs).assign(recomputed=fresh), self.store.summary)
        versions = {name: version(name) for name in _RECORDED_PACKAGES}
        provenance = {
            "profile": self.scale,
            "vectors": self._values.get("vectors"),
            "seed": self._values.get("seed"),
            "parameters": self._values,
            "experiments": [Path(file).stem for file in self._experiments],
            "seconds": round(time.monotonic() - self._start),
            "not_recomputed": sorted(self._not_recomputed),
            "missing": sorted(self._missing),
            "versions": {"python": platform.python_version()} | versions,
            "data": datasets.digests(),
        }
        self.store.provenance.write_text(json.dumps(provenance, indent=1) + "\n", encoding="utf-8")
