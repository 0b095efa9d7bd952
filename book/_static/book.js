// What the theme leaves undone: fitting wide things to the column, solutions' titles, and search.
(() => {
  const SMALLEST_EQUATION = 0.7; // As a share of the text's size. Below it, scrolling reads better.
  const NARROWEST_COLUMN = 150; // Pixels that a column of sentences needs.
  const SENTENCE = 60; // A cell with more characters than this is prose.
  const GUIDES = ["installing", "own_documents"];

  const all = selector => [...document.querySelectorAll(`.bd-article :is(${selector})`)];
  const tooWide = box => box.scrollWidth > box.clientWidth + 1;

  function shrink(equation) {
    equation.style.fontSize = "";
    for (let size = 0.95; tooWide(equation) && size > SMALLEST_EQUATION - 0.01; size -= 0.05)
      equation.style.fontSize = `${size}em`;
  }

  function stack(table) {
    table.classList.remove("stacked");
    if (!table.offsetWidth) return; // It is folded away.
    const headings = [...table.querySelectorAll("thead th")].map(cell => cell.textContent.trim());
    const cells = [...table.querySelectorAll("td")];
    const cramped = cell => cell.textContent.length > SENTENCE && cell.offsetWidth < NARROWEST_COLUMN;
    if (!tooWide(table) && !tooWide(table.parentElement) && !cells.some(cramped)) return;
    for (const cell of cells)
      if (headings[cell.cellIndex]) cell.dataset.heading = headings[cell.cellIndex];
    table.classList.add("stacked");
  }

  function fit() {
    all(".scrolls").forEach(box => box.classList.remove("scrolls"));
    all("div.math").forEach(shrink);
    all("table.table").forEach(stack);
    const scrolls = box => tooWide(box) && /auto|scroll/.test(getComputedStyle(box).overflowX);
    all("div, pre, table").filter(scrolls).forEach(box => box.classList.add("scrolls"));
  }

  document.addEventListener("DOMContentLoaded", () => {
    // A solution's title links to its exercise, so a click would jump there as well as unfold it.
    all(".solution > .admonition-title a").forEach(link => link.replaceWith(...link.childNodes));

    // Search ranks all pages that mention a word alike. Let the two guides win such ties.
    if (window.Scorer)
      Scorer.score = ([page, , , , score]) => score + (GUIDES.includes(page) ? 4 : 0);

    // The article changes size with the window, when a part unfolds, and when equations are set.
    const article = document.querySelector(".bd-article");
    if (article) new ResizeObserver(() => requestAnimationFrame(fit)).observe(article);
  });
  addEventListener("load", async () => {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    fit();
    document.body.dataset.ready = "yes";
  });
})();
