"""The public word lists from English, and which languages they are for.

``public_lists.tsv`` has a row for each list: the codes of its ``languages``, any ``related`` code
whose text it may fit, the ``scripts`` of a fifth or more of its headwords, and its pin. Lists of
languages that have no ISO 639 code are left out.

GATITOS has left its repository's newest commit, so keep the pinned ones. Tsonga's is older than the
others', at which its file is a copy of Tswana's. The file ``cpf`` is not the French creole that its
code says, and is left out.
"""

import csv
import html
import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from langcodes.data_dicts import LANGUAGE_REPLACEMENTS, MACROLANGUAGES, NORMALIZED_MACROLANGUAGES

from cltc_lib.datasets.dictionaries import glosses, normalised
from cltc_lib.datasets.download import Pin, entry_name, github_file
from cltc_lib.dictionary import Dictionary
from cltc_lib.text import language_code, normalise

Pairs = list[tuple[str, str]]

_LONGEST_GLOSS = 3  # words; anything longer explains and does not translate
_MOST_FORMS = 100_000  # Wiktionary spells out millions of inflected forms in some languages.


def columns(file: Path) -> Pairs:
    """The first two cells of each line. Quotation marks are not special."""
    rows = (line.split("\t") for line in file.read_text("utf-8").split("\n"))
    return [(row[0], row[1]) for row in rows if len(row) > 1]


def _wiktionary_pairs(entries: Pairs) -> Pairs:
    """Each short gloss of an entry, paired with each of its forms."""
    pairs = []
    for forms, article in entries:
        spellings = dict.fromkeys(s for form in forms.split("|") for s in _spellings(form))
        pairs += [(gloss, spelling) for gloss in _short_glosses(article) for spelling in spellings]
    return pairs


def _short_glosses(article: str) -> Iterator[str]:
    article = re.sub(r"<i>character</i>.*?</ol>", "", article)
    for sense in re.findall(r"<li>(.*?)</li>", article):
        for gloss in glosses(html.unescape(sense)):
            # "Plural of ..." and its kin point to another entry.
            if len(gloss.split()) <= _LONGEST_GLOSS and " of " not in gloss:
                yield gloss


def _spellings(form: str) -> list[str]:
    """A form as given, without tone marks, and without any marks, as news writes it."""
    letters = unicodedata.normalize("NFD", form)
    return [form, re.sub("[\u0300-\u030c]", "", letters), re.sub("[\u0300-\u036f]", "", letters)]


@dataclass(frozen=True)
class Collection:
    """Word lists that have the same makers and form."""

    title: str
    makers: str
    licence: str
    repository: str
    path: str
    """With ``{}`` for a list's name."""
    pairs: Callable[[Pairs], Pairs]
    """From a file's :func:`columns` to its (English, foreign) pairs."""


GATITOS = Collection(
    title="GATITOS",
    makers="Google Research",
    licence="CC BY 4.0",
    repository="google-research/url-nlp",
    path="gatitos/en_{}.tsv",
    pairs=list,
)
WIKTIONARY = Collection(
    title="Wiktionary",
    makers="Wiktionary's editors, extracted by Vuizur",
    licence="CC BY-SA 3.0",
    repository="Vuizur/Wiktionary-Dictionaries",
    path="{}-English Wiktionary dictionary.tsv",
    pairs=_wiktionary_pairs,
)
TURKIC = Collection(
    title="crosLingWordEmbTurk",
    makers="Kuriyozov, Doval and Gómez-Rodríguez, with Google Translate",
    licence="none stated",
    repository="elmurod1202/crosLingWordEmbTurk",
    path="bilingual-dictionaries/{0}-en/{0}-en.full",
    pairs=lambda rows: [(english, foreign) for foreign, english in rows],
)
"""It serves for Uzbek, where Wiktionary's list alone is far less accurate."""


@dataclass(frozen=True)
class PublicList:
    """One list: a row of ``public_lists.tsv``."""

    collection: Collection
    name: str
    languages: tuple[str, ...]
    related: tuple[str, ...]
    scripts: tuple[str, ...]
    pin: Pin

    @property
    def title(self) -> str:
        """What messages call it."""
        return f"{self.collection.title} ({self.name})"

    @property
    def entry_name(self) -> str:
        """What its file is called in the cache."""
        return entry_name(*self._address)

    def fetch(self) -> Path:
        """Its file, which is fetched if it is absent or damaged."""
        return github_file(*self._address)

    def read(self, language: str, written: Container[str] = ()) -> Dictionary:
        """Its pairs, as the tokeniser spells them in ``language``.

        A very large list gives only its headwords, and the inflected forms that are ``written``.
        """
        entries = columns(self.fetch())
        if sum(forms.count("|") for forms, _ in entries) > _MOST_FORMS:
            entries = [(_in_use(forms, language, written), article) for forms, article in entries]
        return Dictionary.from_pairs(normalised(self.collection.pairs(entries), language))

    @property
    def _address(self) -> tuple[str, str, Pin]:
        return self.collection.repository, self.collection.path.format(self.name), self.pin


def _in_use(forms: str, language: str, written: Container[str]) -> str:
    def is_written(form: str) -> bool:
        return any(normalise(each, language) in written for each in set(_spellings(form)))

    headword, *inflected = forms.split("|")
    return "|".join([headword, *filter(is_written, inflected)])


@cache
def public_lists() -> list[PublicList]:
    """Every list."""
    collections = {each.title: each for each in (GATITOS, WIKTIONARY, TURKIC)}
    lines = (files(__package__) / "public_lists.tsv").read_text("utf-8").splitlines()
    return [
        PublicList(
            collections[row["collection"]],
            row["name"],
            languages=tuple(row["languages"].split()),
            related=tuple(row["related"].split()),
            scripts=tuple(row["scripts"].split()),
            pin=(row["commit"], row["digest"]),
        )
        for row in csv.DictReader(lines, delimiter="\t")
    ]


def own_lists(tag: str) -> list[PublicList]:
    """The lists of a language, in any script, given any of its ISO 639 codes or a language tag.

    >>> [each.title for each in own_lists("baq")], [each.title for each in own_lists("ayr_Latn")]
    (['Wiktionary (Basque)'], ['GATITOS (ay)'])
    """
    code, *subtags = _parts(tag)
    # A region can name a language of its own: ar-MA is Moroccan Arabic.
    regional = [each for subtag in subtags for each in _lists_for(f"{code}-{subtag.upper()}")]
    return regional or _lists_for(_usual(code))


def related_lists(tag: str) -> list[PublicList]:
    """Further lists that may fit a text, if the text bears them out.

    ISO 639 groups close languages as a *macrolanguage*, such as Arabic. Its code may mean any of
    its members; and a member that has no list of its own may be served by the group's.

    >>> [each.title for each in related_lists("kur")], related_lists("ckb")
    (['GATITOS (ckb)'], [])
    """
    code, own = _parts(tag)[0], own_lists(tag)
    if own != own_lists(code):  # The region has said which member is meant.
        return []
    codes = {_usual(member) for member, group in MACROLANGUAGES.items() if group == code}
    if not own and code in MACROLANGUAGES:
        codes.add(_usual(MACROLANGUAGES[code]))
    found = [each for member in sorted(codes - {_usual(code)}) for each in _lists_for(member)]
    found += [each for each in public_lists() if code in each.related]
    return [each for each in dict.fromkeys(found) if each not in own]


def _lists_for(code: str) -> list[PublicList]:
    """GATITOS's lists, and any others that add a script.

    Joining Wiktionary's to GATITOS's gained nothing on SIB-200's development sentences.
    """
    lists = [each for each in public_lists() if code in map(_usual, each.languages)]
    served = {script for each in lists if each.collection is GATITOS for script in each.scripts}
    return [each for each in lists if each.collection is GATITOS or set(each.scripts) - served]


def _parts(tag: str) -> list[str]:
    """A tag's language, by its shortest code, and then its script or region."""
    language_code(tag)  # This refuses what is no tag.
    code, *subtags = re.split("[-_]", tag.strip().lower())
    return [_shortest(code), *subtags]


def _shortest(code: str) -> str:
    """The present code, of two letters if it has one, for a long, bibliographic or retired one."""
    replacement = LANGUAGE_REPLACEMENTS.get(code, code)
    # langcodes would also turn Dari into fa-AF, and so into Persian.
    return code if replacement == code or "-" in replacement else _shortest(replacement)


def _usual(code: str) -> str:
    """The same, but a macrolanguage's main member goes by the group's code: swh is sw."""
    code = _shortest(code)
    return NORMALIZED_MACROLANGUAGES.get(code, code)
