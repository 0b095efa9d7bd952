import hashlib
import io
import tarfile

import pytest

from cltc_lib.datasets import bashkir
from cltc_lib.errors import DataUnavailable

TEXT = "Бер ике.  Өс дүрт! Биш?\nАлты"


@pytest.fixture
def archive(mirror):
    path = mirror / bashkir.REPOSITORY / "archive" / f"{bashkir.COMMIT}.tar.gz"
    path.parent.mkdir(parents=True)
    with tarfile.open(path, "w:gz") as packed:
        for name, text in ("shuffled_texts/a", TEXT), ("shuffled_texts/b", TEXT), ("c", "Ете"):
            member = tarfile.TarInfo(f"top/{name}.txt")
            member.size = len(text.encode())
            packed.addfile(member, io.BytesIO(text.encode()))
    return path


def test_each_text_counts_once_and_is_cut_into_sentences(archive, monkeypatch):
    digest = hashlib.sha256("Бер ике.\nӨс дүрт! Биш?\nАлты\n".encode()).hexdigest()
    monkeypatch.setattr(bashkir, "_DIGEST", digest)
    assert bashkir.sentences(3) == [["бер", "ике"], ["өс", "дүрт", "биш"]]
    assert len(bashkir.sentences(100)) == 3


def test_other_texts_or_a_broken_archive_are_refused(archive):
    with pytest.raises(DataUnavailable, match="checksum"):
        bashkir.sentence_file()
    archive.write_bytes(b"no archive")
    with pytest.raises(DataUnavailable, match="cannot unpack"):
        bashkir.sentence_file()
