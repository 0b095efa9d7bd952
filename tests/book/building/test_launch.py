import pytest

from cltc_book.building import launch, sources


@pytest.fixture
def configure(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    return lambda text: (tmp_path / "_config.yml").write_text(text, "utf-8")


def test_a_repository_on_github_gives_links_and_an_install_line(configure):
    configure("repository: {url: 'https://github.com/owner/book.git', branch: stable}")
    assert "/gh/owner/book/stable?urlpath=lab/tree/notebooks/06.ipynb)" in launch.links("06")
    assert "/github/owner/book/blob/colab/06.ipynb)" in launch.links("06")
    assert 'install "git+https://github.com/owner/book.git@stable"' in launch.install_note()


@pytest.mark.parametrize("config", ["title: A book", "repository: {url: ''}"])
def test_without_an_address_there_are_no_links_and_the_note_asks_for_a_path(configure, config):
    configure(config)
    assert launch.links("06") == ""
    assert 'install "path/to/cltc"' in launch.install_note()
