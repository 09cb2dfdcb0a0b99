// The controls of a served page.

/** Selects a faulty line in its box. */
function point({ dataset: { line, box: name } }) {
  const box = document.querySelector(`textarea[name=${name}]`), lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
  box.scrollTop = box.scrollHeight * (line - 1) / lines.length - box.clientHeight / 2;
}

/** Whether a field holds something else than the page was made from. */
function isChanged(field) {
  if (field.disabled) return false;
  if (!field.options) return "defaultValue" in field && field.value !== field.defaultValue;
  return field.selectedIndex !==
    Math.max([...field.options].findIndex((o) => o.defaultSelected), 0);
}

/** Offers the options of the chosen plugins, and marks the results that the fields have left behind. */
function refresh(form) {
  for (const option of form.querySelectorAll("[data-owners]")) {
    const chosen = option.closest(".slot").querySelector("label:first-child select")?.value ?? "";
    const owners = JSON.parse(option.dataset.owners);
    option.hidden = !chosen.split(",").some((name) => owners.includes(name));
    option.querySelector("select, input").disabled = option.hidden;
  }
  const changed = [...form.elements].filter(isChanged);
  const stale = changed.some(({ name }) => name !== "input") &&
    !!document.querySelector(".details");
  document.body.classList.toggle("stale", stale);
  document.querySelector("#stale").hidden = !stale;
  document.querySelector("#stepper")?.classList.toggle("stale", changed.length > 0);
}

/** Shows that the server is at work, from when the form is sent until the page is left. */
function showProgress(form) {
  const bar = document.querySelector("#working");
  let timer;
  const rest = () => {
    clearInterval(timer);
    bar.hidden = true;
  };
  form.addEventListener("submit", () => {
    rest();
    const start = Date.now(), clock = bar.querySelector("span");
    clock.textContent = "";
    bar.hidden = false;
    timer = setInterval(() => {
      clock.textContent = `for ${Math.round((Date.now() - start) / 1000)} s`;
    }, 1000);
  });
  bar.querySelector("button").addEventListener("click", () => {
    stop();
    rest();
  });
  addEventListener("pageshow", rest);
}

/** @param {HTMLFormElement} form */
function control(form) {
  const faults = form.querySelectorAll("[data-line]");
  for (const button of faults) button.addEventListener("click", () => point(button));
  if (faults.length > 0) point(faults[0]);

  form.elements.interpreter?.addEventListener("input", () => {
    const menu = form.elements["L-int"];
    if (!menu.value.split(",").includes("edited")) menu.value = "edited";
  });

  // After Back, a browser puts what was typed last into the fields, some time after it has loaded.
  refresh(form);
  for (const type of ["input", "change"]) addEventListener(type, () => refresh(form));
  for (const type of ["pageshow", "reset"]) {
    addEventListener(type, () => setTimeout(refresh, 0, form));
  }
  showProgress(form);

  // Enter in a tape runs it, though the form's first button is the controls'.
  document.querySelector(".inputs")?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.name !== "input") return;
    event.preventDefault();
    document.querySelector(".inputs button").click();
  });
}

document.querySelectorAll("#setup").forEach(control);

// A proof may take seconds, so the page does not wait for it.
for (const line of document.querySelectorAll("[data-question]")) {
  const text = line.querySelector("span");
  fetch("/proof", { method: "POST", body: line.dataset.question })
    .then(async (response) =>
      text[response.ok ? "innerHTML" : "textContent"] = await response.text()
    )
    .catch(() => text.textContent = "The server did not say whether this is proved.");
}
