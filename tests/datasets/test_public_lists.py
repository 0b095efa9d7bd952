"""Which public word lists a language's code finds, and how they are fetched."""

import pytest
from langcodes.data_dicts import LANGUAGE_ALPHA3, LANGUAGE_ALPHA3_BIBLIOGRAPHIC

from cltc_lib.datasets import public_lists as module
from cltc_lib.datasets.download import github_file, pinned
from cltc_lib.datasets.public_lists import GATITOS, own_lists, public_lists, related_lists
from cltc_lib.datasets.topics import SIB200_FOLDERS
from cltc_lib.errors import DataUnavailable


def names(lists):
    return [each.name for each in lists]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("ilo ILO ilo_Latn ilo-PH", ["ilo"]),
        ("cy cym wel cy-GB", ["Welsh"]),
        ("ro ron rum mo mol", ["Romanian"]),
        ("sw swa swh swh_Latn", ["Swahili"]),
        ("ak aka tw twi", ["ak"]),
        ("tl tgl fil", ["Tagalog"]),
        ("sh hbs bos hr srp_Cyrl cnr", ["Serbo-Croatian"]),
        ("ary ar-MA ara_MA", ["ar-MA"]),
        ("prs fa-AF", ["fa-AF"]),
        ("fa fas per pes", ["Persian"]),
        ("ms may zsm", ["ms-Arab", "Malay"]),
        ("id ind in", ["Indonesian"]),
        ("kab", ["ber-Latn"]),
        ("lua", ["lu"]),
        ("rw kin", ["Rwanda-Rundi"]),
        ("en ibo sna npi sin lub", []),
    ],
)
def test_every_code_of_a_language_finds_its_lists(tags, expected):
    assert [names(own_lists(tag)) for tag in tags.split()] == [expected] * len(tags.split())


def test_long_and_bibliographic_codes_find_what_short_ones_do():
    for short, long in [*LANGUAGE_ALPHA3.items(), *LANGUAGE_ALPHA3_BIBLIOGRAPHIC.items()]:
        if short.isalpha():
            assert own_lists(short) == own_lists(long), (short, long)


def test_only_a_macrolanguage_and_its_members_are_related():
    assert {"ar-MA", "arz"} <= set(names(related_lists("ara")))
    assert names(related_lists("acm")) == ["Arabic"]
    assert [related_lists(tag) for tag in ("arb", "arz", "ar-MA", "zsm", "ind", "sna")] == [[]] * 6


def test_the_books_lists_are_found_by_code_at_the_books_commits():
    found = {each.entry_name for code in SIB200_FOLDERS.values() for each in own_lists(code)}
    in_book = [key for key in pinned() if key[0] == GATITOS.repository]
    entries = {f"github/{key[0]}/{pinned()[key][0]}/{key[1]}" for key in in_book}
    assert {name.rpartition("/")[2] for name in entries - found} == {"en_pcm.tsv"}
    assert entries <= {each.entry_name for each in public_lists()}


def test_a_file_is_checked_against_gits_digest(mirror):
    hello = "ce013625030ba8dba906f756967f9e9ca394464a"  # From `git hash-object`.
    for commit, content in [("1", b"hello\n"), ("2", b"hello!\n")]:
        (mirror / "a/b" / commit).mkdir(parents=True)
        (mirror / "a/b" / commit / "c").write_bytes(content)
    assert github_file("a/b", "c", ("1", hello)).read_bytes() == b"hello\n"
    with pytest.raises(DataUnavailable, match="checksum is wrong"):
        github_file("a/b", "c", ("2", hello))


def test_a_very_large_list_keeps_headwords_and_the_forms_in_use(publish_lists, monkeypatch):
    publish_lists({"Welsh": "ci|cŵn|gi\t<ol><li>dog</li></ol>\n"})
    (welsh,) = own_lists("cy")
    assert set(welsh.read("cy").target) == {"ci", "cŵn", "cwn", "gi"}
    monkeypatch.setattr(module, "_MOST_FORMS", 1)
    assert set(welsh.read("cy", {"gi"}).target) == {"ci", "gi"}


def test_data_shows_the_languages_and_fetches_their_lists(cltc, publish_lists):
    publish_lists({"ilo": "water\tdanum\n"})
    assert " ilo " in cltc("data list").out
    assert "not fetched" in cltc("data list ilo").out
    assert cltc("data fetch ilo_Latn").out == "GATITOS (ilo): ready\n"
    assert "cached" in cltc("data list ilo").out
    assert "no word list" in cltc("data fetch ibo", fails=True).err
