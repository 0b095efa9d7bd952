"""The word lists of the low-resource benchmarks, and XLING's standard lexicons."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from cltc_lib.datasets.dictionaries import full_dictionary, glosses, normalised
from cltc_lib.datasets.download import github_file
from cltc_lib.datasets.topics import AFRISENTI, INJONGO, MASAKHANEWS, NUSAX, SIB200_FOLDERS
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import check_choice

# GATITOS's codes, where they differ from the benchmarks'.
_GATITOS = {
    "ary": "ar-MA", "asm": "as", "bak": "ba", "bam": "bm", "bjn_Arab": "bjn-Arab", "bod": "bo",
    "crh": "crh-Latn", "dik": "din", "ewe": "ee", "fao": "fo", "fij": "fj", "fra": "fr",
    "fuv": "ff", "gaz": "om", "grn": "gn", "hin": "hi", "kas": "ks", "kik": "ki", "knc": "kr",
    "lim": "li", "lin": "ln", "nqo": "bm-Nkoo", "oci": "oc", "orm": "om", "prs": "fa-AF",
    "quy": "qu", "run": "rn", "sag": "sg", "san": "sa", "tso": "ts", "twi": "ak", "tzm": "ber",
}  # fmt: skip
_WIKTIONARY = {"hau": "Hausa", "yor": "Yoruba", "uz": "Uzbek", "ht": "Haitian Creole"}
_FULL = {"swa": "sw", "de": "de", "zh": "zh"}
_XLING = {"500": "train.freq.500", "1k": "train.freq.1k", "5k": "train.freq.5k"}
_XLING["test"] = "test.freq.2k"
_LONGEST_GLOSS = 3  # words; anything longer explains and does not translate


@cache
def lexicon(dataset: str, language: str) -> Dictionary:
    """The word list from English for a language of a low-resource set. It may hold phrases.

    Hausa, Yoruba, Haitian Creole and Uzbek come from Wiktionary, Uzbek with a machine-translated
    list added; Swahili, German and Chinese from :func:`full_dictionary`; the rest from GATITOS.
    """
    languages = {"masakhanews": set(MASAKHANEWS), "sib200": set(SIB200_FOLDERS)}
    languages |= {"nusax": set(NUSAX), "injongo": set(INJONGO)}
    languages |= {"afrisenti": set(AFRISENTI), "disaster": {"ht"}}
    check_choice("dataset", dataset, languages)
    check_choice("language", language, sorted(languages[dataset] - {"en", "eng"}))
    if language in _FULL:
        return full_dictionary(_FULL[language])
    if language in _WIKTIONARY:
        pairs = list(_wiktionary(_WIKTIONARY[language]))
    else:
        code = _GATITOS.get(language, language)
        pairs = _columns("google-research/url-nlp", f"gatitos/en_{code}.tsv")
    if language == "uz":
        path = "bilingual-dictionaries/uz-en/uz-en.full"
        pairs += [pair[::-1] for pair in _columns("elmurod1202/crosLingWordEmbTurk", path)]
    return Dictionary.from_pairs(normalised(pairs, language))


@cache
def xling(language: str, part: str) -> Dictionary:
    """XLING's pairs from English to de or fr: "500", "1k" or "5k" to train on, or "test"."""
    check_choice("language", language, ("de", "fr"))
    check_choice("part", part, _XLING)
    path = f"bli_datasets/en-{language}/yacle.{_XLING[part]}.en-{language}.tsv"
    return Dictionary.from_pairs(normalised(_columns("codogogo/xling-eval", path), language))


def _columns(repository: str, path: str) -> list[tuple[str, str]]:
    rows = (
        line.split("\t") for line in github_file(repository, path).read_text("utf-8").split("\n")
    )
    return [(row[0], row[1]) for row in rows if len(row) > 1]


def _wiktionary(name: str) -> Iterator[tuple[str, str]]:
    """Each short gloss of an entry, paired with each of its forms."""
    path = f"{name}-English Wiktionary dictionary.tsv"
    for forms, article in _columns("Vuizur/Wiktionary-Dictionaries", path):
        spellings = dict.fromkeys(s for form in forms.split("|") for s in _spellings(form))
        article = re.sub(r"<i>character</i>.*?</ol>", "", article)
        for sense in re.findall(r"<li>(.*?)</li>", article):
            for gloss in glosses(html.unescape(sense)):
                # "Plural of ..." and its kin point to another entry.
                if len(gloss.split()) <= _LONGEST_GLOSS and " of " not in gloss:
                    yield from ((gloss, spelling) for spelling in spellings)


def _spellings(form: str) -> list[str]:
    """A form as given, without tone marks, and without any marks, as news writes it."""
    letters = unicodedata.normalize("NFD", form)
    return [form, re.sub("[\u0300-\u030c]", "", letters), re.sub("[\u0300-\u036f]", "", letters)]
