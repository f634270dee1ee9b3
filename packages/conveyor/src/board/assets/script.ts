/** Keeps the page current while it is in view, and leaves the reader's folds, scrolling, focus and selection alone. */
export const SCRIPT = `
const POLL_MS = 1000;
const all = (selector) => [...document.querySelectorAll(selector)];

async function refresh() {
  const version = await (await fetch("/version")).text();
  if (version === document.body.dataset.version || !getSelection().isCollapsed) return;
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const folds = new Map(all("details[data-key]").map((fold) => [fold.dataset.key, fold.open]));
  const scrolls = new Map(all("[data-scroll]").map((box) => [box.dataset.scroll, [box.scrollLeft, box.scrollTop]]));
  const focused = document.activeElement.getAttribute("href");
  document.title = page.title;
  document.body.replaceWith(page.body);
  for (const fold of all("details[data-key]")) fold.open = folds.get(fold.dataset.key) ?? fold.open;
  for (const box of all("[data-scroll]")) box.scrollTo(...(scrolls.get(box.dataset.scroll) ?? [0, 0]));
  all("a").find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

async function poll() {
  if (!document.hidden) {
    const isOffline = await refresh().then(() => false, () => true);
    document.documentElement.classList.toggle("is-offline", isOffline);
  }
  setTimeout(poll, POLL_MS);
}

setTimeout(poll, POLL_MS);
`;

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1c2740"/>
<g stroke-width="4" stroke-linecap="round">
<path d="M8 9h16" stroke="#4ade9b"/><path d="M8 16h11" stroke="#6ea8ff"/><path d="M8 23h5" stroke="#f5bd4f"/>
</g></svg>`;
