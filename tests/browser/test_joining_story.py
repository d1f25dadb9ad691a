from playwright.sync_api import expect

from support.axe import violations
from support.inbox import PASSWORD, sign_in, wait_until_live
from support.team import module_team

team = module_team
NOOR = "noor@example.com"


def test_an_admin_invites_someone_who_joins_and_signs_in(team, new_page):
    url = team.server.url
    admin = new_page(permissions=["clipboard-read", "clipboard-write"])
    sign_in(admin, f"{url}/inbox", team.server.kim.email).goto(f"{url}/admin")
    admin.get_by_role("textbox", name="Email").fill(NOOR)
    admin.get_by_label("Only the stores I choose").check()
    admin.get_by_role("checkbox").first.check()
    admin.get_by_role("button", name="Create invitation").click()
    admin.wait_for_load_state()
    admin.get_by_role("button", name="Copy link").click()
    expect(admin.get_by_role("status")).to_have_text("Copied.")
    link = admin.evaluate("navigator.clipboard.readText()")
    assert violations(admin) == []
    admin.reload()  # Must not invite again, which would cancel the link.

    noor, addresses = new_page(viewport={"width": 390, "height": 800}, color_scheme="dark"), []
    noor.on("request", lambda sent: addresses.append(sent.url + sent.headers.get("referer", "")))
    noor.goto(link, wait_until="commit")
    noor.get_by_label("Your name").fill("Noor")
    noor.wait_for_load_state()
    assert noor.url == f"{url}/inbox/join" and violations(noor) == []
    noor.get_by_label("New password").fill(PASSWORD)
    noor.get_by_label("Type it again").fill(PASSWORD)
    noor.keyboard.press("Enter")
    wait_until_live(noor)
    assert addresses and link.split("#")[1] not in "".join(addresses)

    noor.goto(f"{url}/inbox/account")
    assert violations(noor) == []
    noor.get_by_role("button", name="Sign out").click()
    noor.wait_for_url("**/sign-in")
    assert violations(noor) == []
    sign_in(noor, f"{url}/inbox", NOOR).goto(link, wait_until="commit")
    expect(noor.get_by_role("alert")).to_contain_text("has been used")

    admin.reload()
    admin.get_by_role("link", name=f"Change {NOOR}").click()
    admin.wait_for_load_state()
    assert violations(admin) == []
    admin.goto(f"{url}/admin/audit")
    expect(admin.get_by_role("row", name="Accepted an invitation")).to_contain_text(NOOR)
    assert violations(admin) == []
