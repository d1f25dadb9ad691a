// A browser sends no fragment to any server, so the token stays out of logs. It goes on by POST.
function openInvitation() {
  const token = location.hash.match(/[\w-]+/)?.[0];
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  document.getElementById("advice")?.replaceChildren("Opening your invitation…");
  const form = document.getElementById("open");
  form.elements.token.value = token;
  form.submit();
}

addEventListener("hashchange", openInvitation);
openInvitation();
