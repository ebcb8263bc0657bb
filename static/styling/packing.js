// The trip's form and its checklist.

// The last day cannot come before the first.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-trip-dates] [name=start]")) return;
  const end = target.form.elements.end;
  if (end.value < target.value) end.value = target.value;
}, { capture: true });

// An occasion's heading ticks it for every day, or for none.
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("[data-every-day]");
  if (!heading) return;
  const boxes = [...heading.closest("table").querySelectorAll(`input[value="${heading.dataset.everyDay}"]`)];
  const wanted = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = wanted;
});

// A tick that did not reach the server must not look kept.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.elt.matches("[data-tick]")) return;
  if (detail.successful) detail.elt.defaultChecked = detail.requestConfig.formData.has("is_packed");
  else detail.elt.checked = detail.elt.defaultChecked;
});
