import sys
from unittest.mock import Mock

import pytest

from cltc_lib.errors import DataUnavailable
from cltc_lib.transfer.encoder_model import SentenceEncoder


def test_packages_that_are_too_old_for_dtype_get_advice_and_no_traceback(monkeypatch):
    old = Mock()
    old.SentenceTransformer.side_effect = TypeError("unexpected keyword argument 'dtype'")
    for name in ("huggingface_hub", "transformers", "sentence_transformers"):
        monkeypatch.setitem(sys.modules, name, old)
    with pytest.raises(DataUnavailable, match="needs newer packages.*pip install"):
        SentenceEncoder("any").load()
