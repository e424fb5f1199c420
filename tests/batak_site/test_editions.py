import pytest
from django.templatetags.static import static

from batak_site import static_files
from batak_site.templatetags.site_tags import catalogue_url

NAME = "game/table/main.js"
OTHER_EDITION = "0123456789"
FOR_GOOD, BRIEFLY = "max-age=31536000, public, immutable", "max-age=60, public"


def test_a_file_of_this_edition_is_kept_for_good(client):
    response = client.get(static(NAME))
    again = client.get(static(NAME), headers={"if-none-match": response["ETag"]})
    assert (response.status_code, response["Cache-Control"]) == (200, FOR_GOOD)
    assert (again.status_code, again["Cache-Control"]) == (304, FOR_GOOD)


def test_no_script_has_an_address_without_an_edition(client):
    assert client.get(f"/static/{NAME}").status_code == 404


def test_the_service_worker_alone_may_serve_the_whole_site(client):
    assert client.get(static("game/push/worker.js"))["Service-Worker-Allowed"] == "/"
    assert "Service-Worker-Allowed" not in client.get(static(NAME))


def test_an_older_address_gives_todays_file_to_keep_briefly(client):
    response = client.get(f"/static/{OTHER_EDITION}/{NAME}")
    assert response["Cache-Control"] == BRIEFLY
    assert b"".join(response) == b"".join(client.get(static(NAME)))


@pytest.mark.parametrize("name", ["accounts/avatars/tea.svg", "site/icons/full-bleed-512.png"])
def test_a_picture_that_others_link_to_has_one_address_and_is_kept_for_a_day(client, name):
    assert static(name) == f"/static/{name}"
    assert client.get(static(name))["Cache-Control"] == "max-age=86400, public"


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["game/nothing.js", "%2e%2e/batak.sqlite3", "%2e%2e/rules/"])
def test_what_is_not_a_static_file_is_neither_found_nor_kept(client, name):
    response = client.get(f"/static/{static_files.edition()}/{name}")
    assert (response.status_code, response.get("Cache-Control")) == (404, None)


def test_nothing_is_kept_for_good_while_it_is_being_edited(client, settings):
    settings.DEBUG = True
    assert "max-age=0" in client.get(static(NAME))["Cache-Control"]


@pytest.mark.django_db
def test_the_scripts_words_are_kept_as_long_as_the_scripts(client):
    older = catalogue_url().replace(static_files.edition(), OTHER_EDITION)
    assert client.get(catalogue_url())["Cache-Control"] == "private, max-age=31536000"
    assert client.get(older)["Cache-Control"] == "private, max-age=60"


def test_a_new_translation_makes_a_new_edition(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path]
    words = tmp_path / "tr" / "LC_MESSAGES" / "djangojs.mo"
    words.parent.mkdir(parents=True)
    words.write_text("Pas")
    read_afresh = static_files.fingerprint.__wrapped__
    before = read_afresh()
    assert read_afresh() == before
    words.write_text("Geç")
    assert read_afresh() != before
