"""The occupations of ESCO, the European Commission's classification, in four languages.

A document is the paragraph that describes an occupation. ESCO gives it no labels, so we derive
them: they are the fields of education (ISCED-F) of the knowledge that is essential to the job.
They describe the job and not the paragraph, so some are noisy.

Every loader takes a ``folder`` with ESCO's official CSV downloads, loose or zipped, at any depth.
Without one it reads pinned copies on GitHub. English and French are version 1.1.1; Spanish and
German are third parties' copies, perhaps of another version.
"""

import io
import re
import zipfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PurePosixPath

import pandas as pd

from cltc_lib.corpus import Corpus
from cltc_lib.datasets.dictionaries import normalised
from cltc_lib.datasets.download import github_file
from cltc_lib.dictionary import Dictionary
from cltc_lib.errors import InputError, check_choice

ESCO_LANGUAGES = ("es", "fr", "de")

_TABIYA = "tabiya-tech/tabiya-esco-datasets-and-tools"
_ENGLISH = "datasets/esco/v1.1.1/classification/en/csv"
_RELATIONS = "datasets/esco/v1.1.1/relations/ESCO dataset - v1.1.1 - classification -  - csv.zip"

COPIES = {
    "occupations_en": (_TABIYA, f"{_ENGLISH}/occupations_en.csv"),
    "occupations_es": ("ablova/Grupo-huntRED-Chatbot", "occupations_es.csv"),
    "occupations_fr": (
        "tabiya-tech/taxonomy-model-application",
        "data-sets/csv/esco-v1.1.1(fr)/occupations.csv",
    ),
    "occupations_de": (
        "huaning-yang/awt-project-ws22-23-smart-learning-g1",
        "recommender/occupations_de.csv",
    ),
    "skillGroups_en": (_TABIYA, f"{_ENGLISH}/skillGroups_en.csv"),
    "occupationSkillRelations": (_TABIYA, _RELATIONS),
    "broaderRelationsSkillPillar": (_TABIYA, _RELATIONS),
}
"""Each table of the official download, and the repository and path of its pinned copy."""

_FRENCH_COLUMNS = {
    "ORIGINURI": "conceptUri",
    "PREFERREDLABEL": "preferredLabel",
    "DESCRIPTION": "description",
}
_FIELD = re.compile(r"/isced-f/\d{4}$")  # The finest level of ISCED-F has four digits.


@cache
def esco_corpus(language: str, folder: str = "") -> Corpus:
    """The occupations' descriptions in en, es, fr or de: the same ones, in the same order.

    ``ids`` are the concepts' URIs. ``groups`` are their ISCO unit groups, because sibling jobs read
    alike. An occupation is left out if it has no label, or if in any of the four languages its
    description is missing or left in English.
    """
    check_choice("language", language, ("en", *ESCO_LANGUAGES))
    kept = _kept(folder)
    texts = _occupations(language, folder).loc[kept.index, "description"]
    groups = list(kept["iscoGroup"])
    return Corpus(list(texts), list(kept["labels"]), language, list(kept.index), groups)


def esco_terminology(language: str, training: Corpus, folder: str = "") -> Dictionary:
    """The titles of the occupations in ``training``, from English to es, fr or de.

    A description opens with its title, so the titles of test occupations would be a leak: pass a
    split's ``source``. Most titles are phrases. Masculine and feminine forms each make a pair.
    """
    check_choice("language", language, ESCO_LANGUAGES)
    english = _occupations("en", folder)["preferredLabel"].to_dict()
    foreign = _occupations(language, folder)["preferredLabel"].to_dict()
    if not len(training.ids) or not set(training.ids) <= english.keys() & foreign.keys():
        raise InputError("the training documents must be ESCO's occupations, with their ids")
    pairs = [(english[uri], form) for uri in training.ids for form in foreign[uri].split("/")]
    return Dictionary.from_pairs(normalised(pairs, language))


@cache
def _kept(folder: str) -> pd.DataFrame:
    """The English rows of the occupations that every language describes, with their labels."""
    english = _occupations("en", folder)
    labels = _labels(folder)
    usable = (english["description"] != "") & english.index.isin(labels.keys())
    for language in ESCO_LANGUAGES:
        texts = _occupations(language, folder)["description"].reindex(english.index, fill_value="")
        usable &= (texts != "") & (texts != english["description"])
    kept = english[usable]
    return kept.assign(labels=[labels[uri] for uri in kept.index])


def _labels(folder: str) -> dict[str, tuple[str, ...]]:
    """The names of the fields of each occupation that has any."""
    names = _table("skillGroups_en", folder).set_index("conceptUri")["preferredLabel"].to_dict()
    parents: dict[str, list[str]] = {}
    hierarchy = _table("broaderRelationsSkillPillar", folder)
    for child, parent in zip(hierarchy["conceptUri"], hierarchy["broaderUri"], strict=True):
        parents.setdefault(child, []).append(parent)

    relations = _table("occupationSkillRelations", folder)
    essential = relations.query("relationType == 'essential' and skillType == 'knowledge'")
    labels = {}
    for occupation, skills in essential.groupby("occupationUri")["skillUri"]:
        if fields := _fields_above(skills, parents):
            labels[str(occupation)] = tuple(sorted(names[field] for field in fields))
    return labels


def _fields_above(skills: Iterable[str], parents: dict[str, list[str]]) -> set[str]:
    """The fields that are reached by climbing from these skills, each of which may have several."""
    reached, level = set(), set(skills)
    while level:
        reached |= level
        level = {parent for concept in level for parent in parents.get(concept, [])} - reached
    return {concept for concept in reached if _FIELD.search(concept)}


@cache
def _occupations(language: str, folder: str) -> pd.DataFrame:
    """One row for each URI."""
    rows = _table(f"occupations_{language}", folder).rename(columns=_FRENCH_COLUMNS)
    rows["description"] = rows["description"].str.strip()
    return rows.drop_duplicates("conceptUri").set_index("conceptUri")


def _table(name: str, folder: str) -> pd.DataFrame:
    if folder:
        files = sorted(Path(folder).expanduser().rglob("*"))
        content = _find(name, files)
    else:
        copy = github_file(*COPIES[name])
        content = _find(name, [copy]) if copy.suffix == ".zip" else copy.read_bytes()
    if content is None:
        raise InputError(
            f"{folder} has no {name}.csv; put ESCO's CSV downloads for English, Spanish, French "
            "and German there, with the relations"
        )
    # As text, or the ISCO group 0110 would lose its zero.
    return pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)


def _find(name: str, files: list[Path]) -> bytes | None:
    """The content of a table that is one of these files, or is zipped in one."""
    spellings = {f"{name}.csv", f"{name}_en.csv"}  # Later versions name the relations' language.
    for file in files:
        if file.name in spellings:
            return file.read_bytes()
        if file.suffix == ".zip" and zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                for member in archive.namelist():
                    if PurePosixPath(member).name in spellings:
                        return archive.read(member)
    return None
