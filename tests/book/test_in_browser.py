"""Every page of a built book, in headless Chromium. ``make browse`` runs this."""

import os
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from cltc_book.building import sources

HTML = Path(os.environ.get("CLTC_HTML", ""))
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PAGES = re.findall(r"(?:file|root): (\w+)", (sources.ROOT / "book/_toc.yml").read_text())
DESKTOP, PHONE = {"width": 1366, "height": 900}, {"width": 375, "height": 740}

pytestmark = [
    pytest.mark.skipif("CLTC_HTML" not in os.environ, reason="`make browse` builds the book first"),
    pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH"),
]

# Elements that reach past the window without a scrolling box around them.
OVERFLOWING = """() => [...document.querySelectorAll('article *')].filter(element => {
    if (element.getBoundingClientRect().right <= innerWidth + 1) return false;
    if (element.closest('mjx-assistive-mml')) return false;
    for (let box = element.parentElement; box.tagName != 'ARTICLE'; box = box.parentElement)
        if (['auto', 'scroll'].includes(getComputedStyle(box).overflowX)) return false;
    return true;
}).map(element => element.outerHTML.slice(0, 120))"""
PROSE = """() => {
    const copy = document.querySelector('article').cloneNode(true);
    copy.querySelectorAll('pre, code, mjx-container').forEach(element => element.remove());
    return copy.textContent;
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=HTML)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, site):
    """A tab whose test fails on a script error, a missing file or a request to another host."""
    tab, faults = browser.new_page(viewport=DESKTOP), []
    tab.route(
        lambda url: not url.startswith(site), lambda r: (faults.append(r.request.url), r.abort())
    )
    tab.on(
        "response", lambda r: r.status >= 400 and "favicon" not in r.url and faults.append(r.url)
    )
    tab.on("pageerror", lambda error: faults.append(error.message))
    yield tab
    tab.close()
    assert faults == []


@pytest.mark.parametrize("name", PAGES)
def test_page(page, site, name):
    page.goto(f"{site}{name}.html")
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
    page.wait_for_function("!document.querySelector('article .math:not(:has(mjx-container))')")
    # An undefined macro is typeset in red and raises no error.
    assert page.locator("mjx-merror, mjx-container [mathcolor=red]").count() == 0

    images = page.eval_on_selector_all(
        "article img", "all => all.map(i => [i.naturalWidth, i.alt])"
    )
    assert all(width > 0 and " " in alt for width, alt in images)
    assert (
        page.locator("article img").count()
        == page.locator("article figure:has(figcaption) img").count()
    )

    for link in set(page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")):
        if link.startswith(site):
            parts = urlsplit(link)
            target = HTML / unquote(parts.path[1:])
            assert target.is_file(), link
            assert not parts.fragment or f'id="{unquote(parts.fragment)}"' in target.read_text(
                "utf-8"
            ), link

    assert (
        re.findall(r".{0,30}(?:\{glue|\{numref|\$\$|\\frac|\bnan\b).{0,30}", page.evaluate(PROSE))
        == []
    )
    text = page.locator("article").text_content()
    assert re.findall(r"it/s\]|\w+Warning: |/tmp/|site-packages", text) == []
    assert str(sources.ROOT) not in text and f"{Path.home()}/" not in text

    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert page.evaluate(OVERFLOWING) == []


def test_search_finds_a_chapter(page, site):
    page.goto(f"{site}index.html")
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("Winnow\n")
    link = page.locator("#search-results a[href*='08_winnow_rocchio']").first
    link.wait_for()
    assert "Winnow" in link.text_content()


def test_the_phone_menu_leads_to_a_chapter(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}index.html")
    page.locator(".primary-toggle:visible").first.click()
    page.locator(".bd-sidebar-primary a[href='03_ridgereg.html']").click()
    page.wait_for_url("**/03_ridgereg.html")
    assert "ridge" in page.title().lower()
