"""An empty cache, a loopback server, and a model-written Debian archive for it to serve."""

import bz2
import gzip
import hashlib
import io
import lzma
import string
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from cltc_lib.datasets import download

SHARED = {"en": "This suite is made for small computers.", "fr": "Cette suite vise les petits PC."}

# name, source, section, tags, English, French (None: not translated)
PACKAGES = [
    ("chess", "", "games", "game::board, game::board:chess,\n role::program, use::TODO",
     f"chess engine\n It plays\n strong chess.\n .\n {SHARED['en']}",
     f"moteur d'échecs\n Il joue\n bien.\n .\n {SHARED['fr']}"),
    ("chess-doc", "chess (1.2)", "doc", "role::documentation", "chess manual", "manuel d'échecs"),
    ("post", "", "mail", "mail::smtp", "mail server", None),
    ("post-client", "post", "mail", "mail::user-agent", "mail reader", "lecteur de courrier"),
    ("tune1", "", "sound", "sound::player", "music player", None),
    ("tune2", "", "sound", "sound::player", "music player", "lecteur de musique"),
    ("lazy", "", "net", "network::client", "copied\n text  here", "copied\n text\n here"),
    ("untagged", "", "editors", "", "text editor", "éditeur de texte"),
    ("libfree", "", "libs", "role::shared-lib", f"free library\n {SHARED['en']}",
     f"bibliothèque libre\n {SHARED['fr']}"),
    *((f"game{i}", "", "games", "game::puzzle" if i % 4 else "game::card",
       f"puzzle number {i}", f"énigme numéro {i}") for i in range(40)),
]  # fmt: skip
CHINESE = {"chess": "象棋引擎\n 它是一个很强的程\n 序，支持 GNU\n Chess 协议。"}

HELP = """<p>Menu</p><div id="DisplayArea"><h1 id="a">Save <b>files</b></h1>
<p class="x">Open &amp; save
files.</p><p>Open &amp; save files.</p><p>Save open files.</p></div><footer><p>Debug</p></footer>"""

ARTICLES = {
    "eng-fra": [
        "00databaseinfo\nnotice\n",
        "house /haus/\n1. maison, la chambre haute\n2. Foyer <masc> [fig.]\n"
        '      "at home"  - chez\n   Synonym: {home}\n         Note: logis\n\n see: {houses}\n',
        "ice cream /ais/\nglace\n",
        "save /seiv/ <v>\n1.\n etw. sauver (un fichier, un nom)\n",
    ],
    "fra-eng": ["maison /mEzo/ <n, fem>\nhouse; home\n", "jeux /Z2/\n\n Plural of {jeu}: game\n"],
}


def md5(text):
    return hashlib.md5(text.encode()).hexdigest()


def deb(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as tar:
        for name, content in files.items():
            item = tarfile.TarInfo(f"./usr/share/{name}")
            item.size = len(content)
            tar.addfile(item, io.BytesIO(content))
    members = {"debian-binary": b"2.0\n", "data.tar.gz": data.getvalue()}
    return b"!<arch>\n" + b"".join(
        f"{name:16}{0:<12}{0:<6}{0:<6}{644:<8}{len(body):<10}`\n".encode()
        + body
        + b"\n" * (len(body) % 2)
        for name, body in members.items()
    )


def dictd(articles):
    digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
    body, index = b"", ""
    for article in articles:
        numbers = [digits[n // 64] + digits[n % 64] for n in (len(body), len(article.encode()))]
        index += "\t".join([article.splitlines()[0].split(" /")[0], *numbers]) + "\n"
        body += article.encode()
    return {"words.index": index.encode(), "words.dict.dz": gzip.compress(body)}


def translation(code, texts):
    english = {row[0]: row[4] for row in PACKAGES}
    record = "Package: {}\nDescription-md5: {}\nDescription-{}: {}\n\n".format
    current = "".join(record(n, md5(english[n]), code, text) for n, text in texts.items() if text)
    return (current + record("post", md5("an older description"), code, "stale")).encode()


@pytest.fixture(scope="session")
def archive_files():
    debs = {f"dict-freedict-{name}": deb(dictd(rows)) for name, rows in ARTICLES.items()}
    debs |= {f"libreoffice-help-{c}": deb({"a.html": HELP.encode()}) for c in ("en-us", "fr")}
    files = {f"pool/{name}_1+b1.deb": content for name, content in debs.items()}
    records = [
        f"Package: {name}\n{f'Source: {source}' + chr(10) if source else ''}Section: {section}\n"
        f"Description-md5: {md5(english)}\nTag: {tags}\nFilename: none\nSHA256: none\n"
        for name, source, section, tags, english, _ in PACKAGES
    ] + [
        f"Package: {name}\nFilename: pool/{name}_1+b1.deb\n"
        f"SHA256: {hashlib.sha256(content).hexdigest()}\n"
        for name, content in debs.items()
    ]
    texts = {"en": {r[0]: r[4] for r in PACKAGES}, "fr": {r[0]: r[5] for r in PACKAGES}}
    texts |= {"zh_CN": CHINESE, "es": {}, "de": {}}
    indexes = {
        "main/binary-amd64/Packages.xz": lzma.compress("\n".join(records).encode(), preset=0)
    }
    for code, rows in texts.items():
        indexes[f"main/i18n/Translation-{code}.bz2"] = bz2.compress(translation(code, rows))
    sums = "".join(f" {hashlib.sha256(c).hexdigest()} {len(c)} {n}\n" for n, c in indexes.items())
    indexes["Release"] = f"Origin: Debian\nVersion: 12.99\nSHA256:\n{sums}".encode()
    return files | {f"dists/bookworm/{name}": content for name, content in indexes.items()}


@pytest.fixture
def forget():
    """A call that empties what the loaders remember in this process."""

    def clear():
        download._unreachable.clear()
        for name, module in list(sys.modules.items()):
            if name.startswith("cltc_lib.datasets."):
                for value in vars(module).values():
                    if hasattr(value, "cache_clear") and value.__module__ == name:
                        value.cache_clear()

    return clear


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch, forget):
    """The empty folder that stands for both mirrors. Every test starts with an empty cache."""
    folder = tmp_path / "mirror"
    folder.mkdir()
    monkeypatch.setenv("CLTC_DATA", str(tmp_path / "cache"))
    monkeypatch.setenv("CLTC_MIRROR", str(folder))
    monkeypatch.setenv("CLTC_DEBIAN_MIRROR", str(folder))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "_PAUSES", (0, 0, 0, 0))
    forget()
    yield folder
    forget()


@pytest.fixture
def server(mirror):
    """Serves the mirror at ``url``, lists the paths ``asked``, and can misbehave as ``fault``."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.server.asked.append(self.path)
            if self.server.fault is None:
                super().do_GET()
            elif self.server.fault == "cut":
                self.send_response(200)
                self.send_header("Content-Length", "1000")
                self.end_headers()
                self.wfile.write(b"half")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=mirror)) as running:
        running.url, running.asked = f"http://127.0.0.1:{running.server_port}", []
        running.fault = None
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


@pytest.fixture
def debian(archive_files, mirror, server, monkeypatch):
    """The server, holding the archive."""
    for name, content in archive_files.items():
        (mirror / name).parent.mkdir(parents=True, exist_ok=True)
        (mirror / name).write_bytes(content)
    monkeypatch.setenv("CLTC_DEBIAN_MIRROR", server.url)
    return server


@pytest.fixture
def publish(mirror, monkeypatch):
    """A call that puts a text in the GitHub mirror, pinned in place of the real file."""
    from cltc_lib.datasets.download import pinned

    def put(repository, path, text):
        commit = pinned()[repository, path][0]
        file = mirror / repository / commit / path
        file.parent.mkdir(parents=True, exist_ok=True)
        content = text if isinstance(text, bytes) else text.encode()
        file.write_bytes(content)
        pinned()[repository, path] = commit, hashlib.sha256(content).hexdigest()
        return file

    return put
