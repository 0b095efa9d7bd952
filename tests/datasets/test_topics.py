import pytest

from cltc_lib import datasets
from cltc_lib.datasets.download import pinned
from cltc_lib.datasets.topics import SIB200_FOLDERS
from cltc_lib.errors import DataUnavailable, InputError

NEWS = "masakhane-io/masakhane-news"
HEADER = "category\theadline\ttext\turl\n"


def test_news_drops_repeats_and_keeps_them_in_test(publish):
    match, vote = 'sports\tWin\t"Two\n""late"" goals"\tu\n', "politics\tVote\tnull\tu\n"
    publish(NEWS, "data/eng/test.tsv", HEADER + match + match)
    publish(NEWS, "data/eng/dev.tsv", HEADER + match + vote + vote)
    test, dev = datasets.masakhanews("eng", "test"), datasets.masakhanews("eng", "dev")
    assert (test.texts, test.labels) == (['Win\nTwo\n"late" goals'], [("sports",)])
    assert (dev.texts, dev.labels) == (["Vote\nnull"], [("politics",)])
    assert not set(test.groups) & set(dev.groups)


def test_parallel_sentences_share_a_group(publish, server, monkeypatch):
    monkeypatch.setenv("CLTC_MIRROR", server.url)
    for folder, text in ("eng_Latn", "A goal"), ("uzn_Latn", "Гол"):
        rows = f"index_id\tcategory\ttext\n7\tsports\t{text}\n"
        publish("dadelani/sib-200", f"data/annotated/{folder}/dev.tsv", rows)
    english, uzbek = datasets.sib200("en", "dev"), datasets.sib200("uz", "dev")
    assert english.groups == uzbek.groups == ["7"]
    assert (uzbek.tokens, uzbek.labels) == ([["gol"]], [("sports",)])


def test_a_file_that_differs_from_its_pin_is_refused(publish):
    publish(NEWS, "data/eng/test.tsv", HEADER).write_text("changed")
    with pytest.raises(DataUnavailable, match="data/eng/test.tsv.*checksum.*CLTC_MIRROR"):
        datasets.masakhanews("eng", "test")


def test_a_split_that_is_not_used_is_refused():
    with pytest.raises(InputError, match="choose from dev, test"):
        datasets.masakhanews("eng", "train")


def test_every_listed_split_is_pinned():
    for code, splits in datasets.MASAKHANEWS.items():
        assert all((NEWS, f"data/{code}/{split}.tsv") in pinned() for split in splits)
    for folder in SIB200_FOLDERS.values():
        paths = (f"data/annotated/{folder}/{split}.tsv" for split in ("train", "dev", "test"))
        assert all(("dadelani/sib-200", path) in pinned() for path in paths)
