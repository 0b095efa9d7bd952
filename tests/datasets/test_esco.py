"""ESCO's loader, on model-written files in the form of the official download."""

import io
import zipfile

import pytest

from cltc_lib.corpus import Corpus
from cltc_lib.datasets import esco_corpus, esco_terminology
from cltc_lib.datasets.catalogue import catalogue
from cltc_lib.datasets.esco import COPIES
from cltc_lib.errors import DataUnavailable, InputError

JOBS = ["baker", "pilot", "lazy", "lost", "idle"]


def occupations(language, rows):
    """The rows come in another order than the English, so that only their URIs can join them."""
    texts = {job: (job, f"{language} text of {job}") for job in JOBS} | rows
    lines = [f"{job},{','.join(texts[job])}" for job in reversed(JOBS) if texts[job]]
    return "\n".join(["conceptUri,preferredLabel,description", *lines])


TABLES = {
    "occupations_en": """conceptUri,iscoGroup,preferredLabel,description
baker,7512,Baker,Bakers make bread.
pilot,0110,army pilot,"Army pilots fly,
often at night."
lazy,1111,lazy,Left in English.
lost,1111,lost,Missing in German.
idle,1111,idle,Needs no knowledge.""",
    "occupations_es": occupations(
        "es", {"baker": ("Panadero/panadera", "Hacen pan."), "lazy": ("vago", "Left in English. ")}
    ),
    "occupations_fr": occupations("fr", {}),
    "occupations_de": occupations("de", {"lost": None}),
    "skillGroups_en": """conceptUri,preferredLabel
e/isced-f/072,manufacturing
e/isced-f/0721,food processing
e/isced-f/0531,chemistry
e/isced-f/1041,transport services""",
    "broaderRelationsSkillPillar": """conceptUri,broaderUri
yeast,fermenting
fermenting,e/isced-f/0721
fermenting,e/isced-f/0531
e/isced-f/0721,e/isced-f/072
flour,e/isced-f/0721
maps,e/isced-f/1041
steer,e/isced-f/1041""",
    "occupationSkillRelations": """occupationUri,relationType,skillType,skillUri
baker,essential,knowledge,yeast
baker,essential,knowledge,flour
baker,optional,knowledge,maps
pilot,essential,knowledge,maps
lazy,essential,knowledge,maps
lost,essential,knowledge,maps
idle,essential,skill/competence,steer""",
}
RELATIONS = ["broaderRelationsSkillPillar", "occupationSkillRelations"]


def zipped(names, suffix=""):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in names:
            archive.writestr(f"{name}{suffix}.csv", TABLES[name])
    return content.getvalue()


@pytest.fixture
def copies(publish):
    files = {name: text for name, text in TABLES.items() if name not in RELATIONS}
    files["occupations_fr"] = files["occupations_fr"].replace(
        "conceptUri,preferredLabel,description", "ORIGINURI,PREFERREDLABEL,DESCRIPTION"
    )
    files[RELATIONS[0]] = zipped(RELATIONS)
    return {name: publish(*COPIES[name], content) for name, content in files.items()}


def test_labels_are_the_finest_fields_above_essential_knowledge(copies):
    english = esco_corpus("en")
    assert english.ids == ["baker", "pilot"]
    assert english.labels == [("chemistry", "food processing"), ("transport services",)]
    assert english.groups == ["7512", "0110"]


def test_languages_are_joined_on_the_uri(copies):
    assert esco_corpus("es").texts == ["Hacen pan.", "es text of pilot"]
    french = esco_corpus("fr")
    assert french.texts == ["fr text of baker", "fr text of pilot"]
    assert (french.labels, french.groups) == (esco_corpus("en").labels, ["7512", "0110"])


def test_the_terminology_holds_training_titles_only(copies):
    training = esco_corpus("en").take([0])
    assert esco_terminology("es", training).pairs() == [
        ("baker", "panadero"),
        ("baker", "panadera"),
    ]
    with pytest.raises(InputError, match="ESCO's occupations"):
        esco_terminology("es", Corpus(["Bakers make bread."]))


def test_a_changed_copy_is_refused(copies):
    copies["occupations_de"].write_text("changed")
    with pytest.raises(DataUnavailable, match="checksum"):
        esco_corpus("de")


def test_the_catalogue_fetches_all_that_the_loader_reads(copies):
    catalogue()["esco"].fetch()
    for file in copies.values():
        file.unlink()
    assert len(esco_corpus("de")) == 2


def test_the_official_download_is_read_loose_or_zipped(tmp_path):
    folder = tmp_path / "download"
    (folder / "loose").mkdir(parents=True)
    for name in TABLES.keys() - RELATIONS:
        (folder / "loose" / f"{name}.csv").write_text(TABLES[name])
    with pytest.raises(InputError, match=r"no broaderRelationsSkillPillar\.csv"):
        esco_corpus("es", str(folder))
    (folder / "relations.zip").write_bytes(zipped(RELATIONS, "_en"))
    spanish = esco_corpus("es", str(folder))
    assert spanish.texts == ["Hacen pan.", "es text of pilot"]
    assert spanish.labels[0] == ("chemistry", "food processing")
