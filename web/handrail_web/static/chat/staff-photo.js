// The photo button in the inbox's composer.
import { choosePhoto, newClientId, postPhoto } from "./uploads.js";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#staff-photo");
  if (!button || button.ariaBusy) return;
  choosePhoto(async (file) => {
    const refusal = document.getElementById("refusal");
    refusal.textContent = "";
    button.ariaBusy = "true";
    const { address, csrf } = button.dataset;
    refusal.textContent = (await postPhoto(address, file, newClientId(), { "X-CSRF": csrf })) ?? "";
    button.ariaBusy = null;
  });
});
