"""What the pages do for an iPhone, and for a browser that lacks something."""

from playwright.sync_api import expect

HOME_SCREEN = """
navigator.standalone = true;
window.shared = new Promise((resolve) => {
    navigator.share = async ({files: [file]}) => resolve([file.name, await file.text()]);
});"""
NO_POPOVERS = """
CSS.supports = () => false;
addEventListener("DOMContentLoaded", () => {
    for (const popover of document.querySelectorAll("[popover]"))
        popover.addEventListener("beforetoggle", (toggle) => toggle.preventDefault());
});"""


def lack(page, feature):
    """The stylesheets ask for a feature that no browser has, in place of this one."""

    def rewrite(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace(feature, "selector(:none)"))

    page.route("**/site/*.css", rewrite)


def test_an_iphone_keeps_clear_of_its_notch_and_shares_a_download(new_player):
    player = new_player(viewport={"width": 844, "height": 390})
    page, notch = player.page, {"left": 47, "right": 47}
    page.add_init_script(HOME_SCREEN)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": notch})
    page.goto("/settings/")
    expect(page.locator(".old-browser")).to_be_hidden()
    for part in ("header", "main"):
        box = page.locator(f"body > {part}").bounding_box()
        assert (box["x"], box["width"]) == (47, 844 - 2 * 47), part
    assert player.action("home").bounding_box()["x"] == 47

    player.action("download-data").click()
    name, content = page.evaluate("shared")
    assert (name.endswith(".json"), player.name in content) == (True, True)
    assert player.path == "/settings/"


def test_an_older_browser_is_told_so_and_gets_its_popovers(new_player, site):
    player = new_player(locale="en-GB")
    page = player.page
    page.add_init_script(NO_POPOVERS)
    lack(page, "selector(:popover-open)")
    page.goto(f"/players/{site.visitor().name}/")
    form, menu = page.locator("#grounds"), page.locator("#member-menu")
    page.get_by_role("button", name="Report").click()
    form.get_by_role("button", name="Cancel").click()
    expect(form).to_be_hidden()
    player.action("member-menu").click()
    expect(menu).to_be_visible()
    page.mouse.click(5, 400)
    expect(menu).to_be_hidden()

    lack(page, "selector(:has(a))")
    page.goto("/")
    expect(page.locator(".old-browser")).to_contain_text("iOS 15.4", use_inner_text=True)
    expect(page.locator(".old-browser")).to_be_in_viewport()
