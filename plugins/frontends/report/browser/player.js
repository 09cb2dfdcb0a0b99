// The server has run the machine already; this only shows the moments that it recorded.

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The current state between the rules that enter it and those that leave it. */
function around([name, entering, leaving]) {
  const ways = (all, inward) =>
    element(
      "div",
      ...all.map(([label, other]) => {
        const parts = [element("i", label), element("span", other)];
        return element("div", ...inward ? parts.reverse() : parts);
      }),
    );
  return [ways(entering, true), element("b", name), ways(leaving, false)];
}

/** Marks a row of a space-time diagram, and keeps its head in sight. */
function follow(box, row) {
  const head = box.querySelectorAll("path")[row]?.getBBox(), now = box.querySelector(".now");
  now.setAttribute("y", row * now.getAttribute("height"));
  if (head) box.scrollTo(head.x - box.clientWidth / 2, head.y - box.clientHeight / 2);
}

/** @param {HTMLElement} stepper */
function play(stepper) {
  const { frames, places, noun = "state", direction, step, steps } = JSON.parse(
    stepper.dataset.run,
  );
  const [target, slider] = stepper.querySelectorAll("input");
  const diagrams = stepper.querySelectorAll(".spacetime");
  const show = (index) => {
    slider.value = index;
    const [now, place, rule, rows] = frames[slider.value];
    target.value = now;
    stepper.querySelector(".cells").replaceChildren(
      ...rows.map((cells) => element("div", ...cells.map((cell) => element("span", cell)))),
    );
    stepper.querySelector(".moment").replaceChildren(
      `Step ${now.toLocaleString("en")}, in ${noun} `,
      element("b", places[place][0]),
      ...rule ? [", after ", element("code", rule)] : [],
    );
    stepper.querySelector(".around")?.replaceChildren(...around(places[place]));
    for (const box of diagrams) follow(box, Number(slider.value));
  };
  /** Asks the server for a step that was not recorded. A file shows the nearest in that direction. */
  const go = (wanted, forward = true) => {
    wanted = Math.min(Math.max(Math.floor(wanted), 0), steps);
    const index = forward
      ? frames.findIndex(([own]) => own >= wanted)
      : frames.findLastIndex(([own]) => own <= wanted);
    const asking = document.querySelector(".inputs button[hidden]");
    if (frames[index]?.[0] === wanted || !asking) return show(index);
    asking.value = `${direction}.${wanted}`;
    asking.click();
  };
  slider.addEventListener("input", () => show(slider.value));
  target.addEventListener("change", () => target.value && go(Number(target.value)));
  for (const button of stepper.querySelectorAll("[data-by]")) {
    const by = Number(button.dataset.by);
    button.addEventListener("click", () => go(frames[slider.value][0] + by, by > 0));
  }
  for (const { firstElementChild: svg } of diagrams) {
    const height = svg.querySelector(".now").getAttribute("height");
    svg.addEventListener("click", ({ clientY }) => {
      show(Math.floor((clientY - svg.getBoundingClientRect().top) / height));
    });
  }
  show(step - frames[0][0]);
  // Whoever stepped past the end of a stretch goes on from here.
  if (step > 0) addEventListener("load", () => setTimeout(() => slider.focus()));
}

document.querySelectorAll(".stepper").forEach(play);
