// Toasts leave by themselves, unless they report an error or are being used.

const LIFE_MS = 4000;
const LIFE_WITH_UNDO_MS = 10000;
const region = document.getElementById("toasts");

function scheduleExit(toast) {
  if (toast.dataset.level === "error") return;
  const life = toast.querySelector("form") ? LIFE_WITH_UNDO_MS : LIFE_MS;
  setTimeout(() => (toast.matches(":hover, :focus-within") ? scheduleExit(toast) : toast.remove()), life);
}

export function showToast(text) {
  const toast = Object.assign(document.createElement("div"), { className: "toast" });
  toast.append(Object.assign(document.createElement("p"), { textContent: text }));
  region.replaceChildren(toast);
  scheduleExit(toast);
}

region.querySelectorAll(".toast").forEach(scheduleExit);
region.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.closest(".toast").remove());
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(failure, () => showToast(region.dataset.failed));
}
