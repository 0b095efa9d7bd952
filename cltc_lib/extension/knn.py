"""kNN: a seed pair lends its translation to similar words (Xu et al., section 2.3.2)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from cltc_lib.errors import require
from cltc_lib.extension.base import ALL, Extender, Found, Rows
from cltc_lib.extension.graphs import nearest
from cltc_lib.linalg import places_in_groups


@dataclass(eq=False)
class KNN(Extender):
    """From a seed pair (s, t), adds (s, t') for each t' near t, and (s', t) for each s' near s.

    ``direction`` keeps one half: "target" or "source" names the side that moves. The source half
    adds only to target words of the seed, so this method alone extends those too. Every pair
    weighs 1, as in the paper. Extending for each source word keeps every link, as the paper does;
    for each target word, when more than k compete, the nearer neighbours win.
    """

    neighbours: int = 10
    direction: str = "both"

    _adds_to_seed_words = True

    def learn(self, source_rows: np.ndarray, target_rows: np.ndarray) -> None:
        """Fill the target × source matrix ``links_``: 2 + the cosine that made each link."""
        require(self.neighbours >= 1, "neighbours", "at least 1", self.neighbours)
        known = self.direction in ("both", "source", "target")
        require(known, "direction", "both, source or target", self.direction)
        # Each link has a target row, a source row and a cosine. The seed pairs come first.
        targets, sources, cosines = target_rows, source_rows, np.ones(len(source_rows))
        if self.direction != "source":
            near, closeness = nearest(self.target_, target_rows, self.neighbours)
            targets = np.append(targets, near)
            sources = np.append(sources, source_rows.repeat(near.shape[1]))
            cosines = np.append(cosines, closeness)
        if self.direction != "target":
            near, closeness = nearest(self.source_, source_rows, self.neighbours)
            targets = np.append(targets, target_rows.repeat(near.shape[1]))
            sources = np.append(sources, near)
            cosines = np.append(cosines, closeness)
        # A pair that was linked several times keeps its highest cosine.
        pair_numbers = targets * len(self.source_) + sources
        closest_first = np.argsort(-cosines, kind="stable")
        _, firsts = np.unique(pair_numbers[closest_first], return_index=True)
        best = closest_first[firsts]
        self.links_ = sparse.csr_array(
            (2 + cosines[best], (targets[best], sources[best])),  # 2 keeps every entry positive.
            shape=(len(self.target_), len(self.source_)),
        )

    def score(self, target_rows: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """1 for a linked pair and 0 for any other."""
        links = self.links_[target_rows.repeat(candidates.shape[1]), candidates.ravel()]
        return (links > 0).reshape(candidates.shape).astype(np.float32)

    def search(self, target_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """Each target word's closest links at weight 1; a place left empty has weight 0."""
        return _closest(self.links_[target_rows][:, among], k)

    def search_targets(self, source_rows: np.ndarray, k: int, among: Rows = ALL) -> Found:
        """All of each source word's links, closest first: in the paper k is ``neighbours``."""
        links = self.links_[among].T.tocsr()[source_rows]
        return _closest(links, np.diff(links.indptr).max(initial=k))


def _closest(links: sparse.csr_array, k: int) -> Found:
    """The columns of each row's ``k`` largest entries, and a weight of 1 for each."""
    cells = links.tocoo()
    order = np.lexsort((-cells.data, cells.row))
    word, other = cells.row[order], cells.col[order]
    place = places_in_groups(word)
    kept = place < k
    shape = links.shape[0], min(k, links.shape[1])
    best, weights = np.zeros(shape, np.int64), np.zeros(shape, np.float32)
    best[word[kept], place[kept]] = other[kept]
    weights[word[kept], place[kept]] = 1
    return best, weights
