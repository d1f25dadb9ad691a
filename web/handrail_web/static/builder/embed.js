const status = document.getElementById("copied");

for (const button of document.querySelectorAll("[data-copies]")) {
  button.addEventListener("click", async () => {
    const tag = document.getElementById(button.dataset.copies);
    tag.select();
    try {
      await navigator.clipboard.writeText(tag.value);
      status.textContent = "Copied.";
    } catch {
      // Over plain HTTP a page has no clipboard.
      status.textContent = "The tag is selected. Copy it with your keyboard or menu.";
    }
  });
}
