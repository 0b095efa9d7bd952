"""Tables of cosines between words, as heat maps."""

import pandas as pd
from matplotlib.figure import Figure


def heat_maps(cosines: pd.DataFrame, languages: dict[str, str]) -> Figure:
    """A row of maps for each kind of ``vectors``, with a column for each language code and name."""
    kinds = cosines["vectors"].unique()
    figure = Figure(figsize=(7.4, 3.3 * len(kinds)))
    grid = figure.subplots(len(kinds), len(languages), squeeze=False)
    for kind, row in zip(kinds, grid, strict=True):
        for (code, name), axes in zip(languages.items(), row, strict=True):
            part = cosines[(cosines["vectors"] == kind) & (cosines["language"] == code)]
            words = part["row"].unique()
            table = part.pivot(index="row", columns="column", values="value").loc[words, words]
            image = axes.imshow(table.to_numpy(float), cmap="RdBu_r", vmin=-1, vmax=1)
            axes.set_xticks(range(len(words)), words, rotation=90, fontsize=8.5)
            axes.set_yticks(range(len(words)), words, fontsize=8.5)
            axes.set_title(f"{kind}: {name}")
    figure.colorbar(image, ax=grid, label="Cosine", shrink=0.6)
    return figure
