// A key presses the control whose `data-key` names it.

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const busy = event.key === "Enter" ? "a, button, summary, " : "";
  if (event.target.closest(`${busy}input, select, textarea, dialog`)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control) {
    event.preventDefault();
    control.click();
  }
});
