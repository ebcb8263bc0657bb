// Shows that a shop is being waited for, and receives the page that the bookmarklet sends.

const SENT = "#page=";

for (const form of document.querySelectorAll("[data-slow]")) {
  const showBusy = (isBusy) => {
    form.toggleAttribute("data-busy", isBusy);
    form.querySelector("[role=status]").textContent = isBusy ? form.dataset.slow : "";
  };
  form.addEventListener("submit", () => showBusy(true));
  // Going back restores the page as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && showBusy(false));
}

for (const picture of document.querySelectorAll("img[data-missing]")) {
  picture.decode().catch(() => picture.replaceWith(picture.dataset.missing));
}

document.querySelector("[data-bookmarklet]")?.addEventListener("click", (event) => event.preventDefault());

const linkForm = document.querySelector(".link-form");
if (linkForm && location.hash.startsWith(SENT) && location.hash !== SENT) {
  linkForm.elements.page.value = location.hash.slice(SENT.length);
  // The page must not stay in the history, nor be sent again with the next link.
  history.replaceState(null, "", location.pathname + location.search);
  linkForm.requestSubmit();
  linkForm.elements.page.value = "";
}
