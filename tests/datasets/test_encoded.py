import numpy as np

from cltc_lib.datasets.encoded import CachedEncoder
from cltc_lib.transfer.encoder_model import SentenceEncoder


def test_each_text_is_encoded_once_and_a_damaged_store_is_rebuilt(tmp_path, monkeypatch):
    asked = []

    def encode(_, texts):
        asked.extend(texts)
        return np.array([[len(text), 1] for text in texts], np.float32)

    monkeypatch.setenv("CLTC_DATA", str(tmp_path))
    monkeypatch.setattr(SentenceEncoder, "__call__", encode)
    CachedEncoder()(["a", "bb", "a"])
    assert CachedEncoder()(["bb", "ccc"]).tolist() == [[2, 1], [3, 1]]
    assert asked == ["a", "bb", "ccc"]
    (store,) = tmp_path.rglob("*.sqlite")
    store.write_bytes(b"damaged" * 1000)
    assert CachedEncoder()(["bb"]).tolist() == [[2, 1]]
