// Sends a file as soon as it is chosen or dropped.

const form = document.getElementById("import-file");
const input = form.elements.file;
const problem = document.getElementById("file-problem");
const sending = form.querySelector("[data-sending]");

function send() {
  const [file] = input.files;
  if (!file) return;
  // The server would hang up on it halfway, which a browser shows as a network fault.
  const isTooLarge = file.size > Number(form.dataset.maxBytes) - 4096;
  problem.textContent = isTooLarge ? form.dataset.tooLarge : "";
  if (isTooLarge) return form.reset();
  sending.hidden = false;
  form.submit();
}

input.addEventListener("change", send);
form.addEventListener("dragleave", () => delete form.dataset.dragging);
form.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.dataset.dragging = "";
});
form.addEventListener("drop", (event) => {
  event.preventDefault();
  delete form.dataset.dragging;
  input.files = event.dataTransfer.files;
  send();
});

// Going back restores the page as it was left, in the middle of sending.
window.addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  sending.hidden = true;
  form.reset();
});
