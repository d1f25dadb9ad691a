const [link, button, status] = ["link", "copy", "copied"].map((id) => document.getElementById(id));

button.addEventListener("click", async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    status.textContent = "Copied.";
  } catch {
    // Over plain HTTP a page has no clipboard.
    status.textContent = "The link is selected. Copy it with your keyboard or menu.";
  }
});

// A reload would send the form again, and the new link would cancel the one just copied.
history.replaceState(null, "", location.pathname);
