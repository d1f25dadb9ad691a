// Choosing and posting a photo, for customers and staff alike.
export const newClientId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// Naming the types makes an iPhone convert its HEIC photos.
const picker = Object.assign(document.createElement("input"), { type: "file", accept: "image/jpeg,image/png,image/webp" });

export function choosePhoto(chosen) {
  picker.value = "";
  picker.onchange = () => picker.files[0] && chosen(picker.files[0]);
  picker.click();
}

// Resolves to why it failed, or to nothing. The same client id may be posted again safely.
export async function postPhoto(address, file, clientId, headers) {
  try {
    const response = await fetch(address, { method: "POST", body: file, headers: { ...headers, "X-Client-Id": clientId } });
    return (await response.json()).refused;
  } catch {
    return "The photo could not be sent. Check your connection and try again.";
  }
}
