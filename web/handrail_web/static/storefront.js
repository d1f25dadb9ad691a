// Tells the chat who is signed in, as a shop's own page would.
(window.handrail ??= []).push(["identify", document.currentScript.dataset.token || null]);
