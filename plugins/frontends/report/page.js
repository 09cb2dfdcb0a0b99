// The server has run the machine already; this only shows the moments that it recorded.

/** @param {HTMLElement} stepper */
function play(stepper) {
  const frames = JSON.parse(stepper.dataset.frames);
  const slider = stepper.querySelector("input");
  const diagram = stepper.querySelector(".spacetime");
  const now = diagram?.querySelector(".now");
  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };
  const show = (index) => {
    slider.value = index;
    const [steps, state, rule, rows] = frames[slider.value];
    stepper.querySelector(".cells").replaceChildren(
      ...rows.map((cells) => element("div", ...cells.map((cell) => element("span", cell)))),
    );
    stepper.querySelector(".moment").replaceChildren(
      `Step ${steps}, in state `,
      element("b", state),
      ...rule ? [", after ", element("code", rule)] : [],
    );
    if (!now) return;
    const y = slider.value * now.getAttribute("height");
    now.setAttribute("y", y);
    diagram.scrollTop = y - diagram.clientHeight / 2;
  };
  slider.addEventListener("input", () => show(slider.value));
  for (const button of stepper.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => show(Number(slider.value) + Number(button.dataset.by)));
  }
  now?.parentNode.addEventListener("click", ({ clientY }) => {
    show(
      Math.floor(
        (clientY - now.parentNode.getBoundingClientRect().top) / now.getAttribute("height"),
      ),
    );
  });
  show(0);
}

/** Selects a faulty line in the machine's box. */
function point({ dataset: { line } }) {
  const box = document.querySelector("textarea"), lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = box.scrollHeight * (line - 1) / lines.length - box.clientHeight / 2;
}

document.querySelectorAll(".stepper").forEach(play);

const faults = document.querySelectorAll("[data-line]");
for (const button of faults) button.addEventListener("click", () => point(button));
if (faults.length > 0) point(faults[0]);

// Options belong to the plugin that they were set for.
for (const slot of document.querySelectorAll(".slot")) {
  const [plugin, ...options] = slot.querySelectorAll("select, input");
  plugin.addEventListener("change", () => options.forEach((option) => option.value = ""));
}

// The first difference may lie far down its box.
for (const box of document.querySelectorAll(".diff")) {
  box.scrollTop = (box.querySelector(".differs")?.offsetTop ?? 0) - box.clientHeight / 3;
}

// A drawing that is wider than its box opens at its entry.
for (const box of document.querySelectorAll(".drawing.block")) {
  const entry = box.querySelector(".node").getBoundingClientRect().left;
  box.scrollLeft = entry - box.getBoundingClientRect().left - box.clientWidth / 2;
}

// Enter in a tape runs it, though the form's first button is the controls'.
document.querySelector(".inputs")?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.target.name !== "input") return;
  event.preventDefault();
  document.querySelector(".inputs button").click();
});
