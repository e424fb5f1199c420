from axe_playwright_python.sync_playwright import Axe

_axe = Axe()


def assert_accessible(page):
    """axe finds nothing serious or critical on the page as it stands."""
    found = [
        f"{violation['id']}: {[node['target'] for node in violation['nodes']]}"
        for violation in _axe.run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert found == [], page.url
