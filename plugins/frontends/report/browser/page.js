// Listings and drawings.

/** The first difference may lie far down its box, which has no size until it is opened. */
function showDifferences() {
  for (const box of document.querySelectorAll(".diff")) {
    const first = box.scrollTop === 0 && box.querySelector(".differs");
    if (first) box.scrollTop = first.offsetTop - box.clientHeight / 3;
  }
}

showDifferences();
addEventListener("hashchange", showDifferences);
addEventListener("toggle", showDifferences, true);

// A drawing fits its box. At full size it opens at its entry.
for (const button of document.querySelectorAll(".zoom")) {
  const box = button.closest("figure").querySelector(".drawing");
  button.addEventListener("click", () => {
    button.ariaPressed = box.classList.toggle("full");
    const entry = box.querySelector(".node").getBoundingClientRect();
    const { left, top } = box.getBoundingClientRect();
    box.scrollBy(entry.left - left - box.clientWidth / 2, entry.top - top - box.clientHeight / 2);
  });
}
