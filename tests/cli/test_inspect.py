import json
from pathlib import Path

import pytest

INPUTS = Path(__file__).parents[1] / "fixtures" / "inputs"


@pytest.fixture
def inspect(cltc):
    return lambda kind, name, *options: cltc("inspect", kind, INPUTS / name, *options).out


def test_json_shapes(inspect):
    corpus = json.loads(inspect("corpus", "corpora/latin1.tsv", "--json", "--encoding", "latin-1"))
    assert corpus["documents"][4:] == [{"labels": ["food"], "text": "Soup at the café"}]
    words = json.loads(inspect("dictionary", "dictionaries/mixed_case.tsv", "--json"))
    assert words["pairs"][:2] == [["water", "agua"], ["bread", "pan"]]
    vectors = json.loads(inspect("vectors", "vectors/binary.bin", "--json", "--limit", "2"))
    assert vectors == {"words": ["agua", "pan"], "dimensions": 3}
    text = json.loads(inspect("text", "text/uzbek_cyrillic.txt", "--json", "--language", "uz"))
    assert text == {"tokens": ["o'zbek", "tog'lari", "go'zal", "san'at", "va", "ta'lim"]}


@pytest.mark.parametrize(
    ("kind", "name", "start"),
    [
        ("corpus", "corpora/clean.tsv", "5 documents; classes: food (2), sport (2), money (1)\n"),
        ("corpus", "text/hindi.txt", "1 document; classes: none\n"),
        ("dictionary", "dictionaries/clean.tsv", "5 pairs\nwater\tagua\t1\n"),
        ("vectors", "vectors/clean.vec", "5 words, 3 dimensions\nagua\t1 0 0.5\n"),
        ("text", "text/chinese_traditional.txt", "4 tokens\n银行 和 市场 经济\n"),
    ],
)
def test_summaries(inspect, kind, name, start):
    assert inspect(kind, name).startswith(start)
