import copy
import json
import re
from urllib.parse import urldefrag, urljoin
from xml.etree import ElementTree

import pytest
from django.utils.html import escape

from game.engine.games import MODES
from game.lessons.catalogue import LESSONS
from game.pages import faq
from game.pages.catalogue import GUIDES, PAGES
from game.pages.faq.question import Question
from tests.support.pages import Document

pytestmark = pytest.mark.django_db
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

SITE = "http://testserver"
SAME_IN_BOTH_LANGUAGES = {
    *("Batak", "İhaleli", "Eşli ihaleli", "Gömmeli", "Koz maça", "Türkçe", "English"),
    *("Bot Helva", "Bot Ayran", "Bot Salep", "Normal"),
    "python manage.py referee batak.json",
}


@every_page
def test_a_prefix_fixes_the_language_and_without_one_the_reader_chooses(client, page):
    for language, other in ("tr", "en"), ("en", "tr"):
        client.cookies["django_language"] = other
        fixed = client.get(f"/{language}/{page.route}", headers={"accept-language": other})
        assert Document(fixed).all("lang", tag="html") == [language]
        assert Document(client.get(f"/{page.route}")).all("lang", tag="html") == [other]


@every_page
def test_every_address_of_a_page_names_itself_and_the_others(client, page):
    addresses = {
        "tr": f"{SITE}/tr/{page.route}",
        "en": f"{SITE}/en/{page.route}",
        "x-default": f"{SITE}/{page.route}",
    }
    for address in addresses.values():
        document = Document(client.get(f"{address}?from=a-friend"))
        assert document.all("href", rel="canonical") == [address]
        found = zip(document.all("hreflang"), document.all("href", rel="alternate"), strict=True)
        assert dict(found) == addresses


@pytest.mark.parametrize("language", ["tr", "en"])
def test_titles_and_descriptions_are_distinct_and_fit_a_search_result(client, language):
    responses = [client.get(f"/{language}/{page.route}") for page in PAGES]
    titles = {re.search("<title>(.+)</title>", response.text)[1] for response in responses}
    descriptions = {Document(r).all("content", name="description")[0] for r in responses}
    assert len(titles) == len(descriptions) == len(PAGES)
    assert max(map(len, titles)) <= 60
    assert max(map(len, descriptions)) <= 160


@pytest.mark.parametrize("prefix", ["/", "/en/"])
def test_links_keep_the_prefix_and_reach_their_anchors(client, prefix):
    documents = {prefix + page.route: Document(client.get(prefix + page.route)) for page in PAGES}
    for path, document in documents.items():
        assert len(document.all("id")) == len(set(document.all("id"))), path
        links = [urldefrag(urljoin(path, href)) for href in document.all("href", tag="a")]
        assert {prefix + guide.route for guide in GUIDES} <= {link.url for link in links}
        for target, anchor in links:
            assert target.partition("?")[0] in (
                *documents,
                *(lesson.get_absolute_url() for lesson in LESSONS.values()),
                "/",
                "/contact/",
                "/daily/",
                "/leaderboard/",
                "/tournaments/",
                "/tournaments/new/",
                "/clubs/new/",
                "/accounts/login/",
                "/accounts/signup/",
            )
            assert not anchor or anchor in documents[target].all("id"), (path, anchor)


@every_page
def test_no_placeholder_is_left_empty(client, settings, page):
    templates = copy.deepcopy(settings.TEMPLATES)
    templates[0]["OPTIONS"]["string_if_invalid"] = "MISSING(%s)"
    settings.TEMPLATES = templates
    for language in "tr", "en":
        assert re.findall(r"MISSING\S+|%\(\w+", client.get(f"/{language}/{page.route}").text) == []


@every_page
def test_no_words_escape_translation(client, page):
    """The catalogue's own test cannot see words that were never marked for it."""
    turkish, english = (client.get(f"/{language}/{page.route}") for language in ("tr", "en"))
    english.content = re.sub('<i lang="tr">.*?</i>', "", english.text)
    words = [{*d.texts, *d.all("aria-label")} for d in map(Document, (turkish, english))]
    shared = {text for text in words[0] & words[1] if re.search(r"[^\W\d]{2}", text)}
    assert shared <= SAME_IN_BOTH_LANGUAGES


@every_page
def test_the_play_button_deals_the_game_that_its_page_teaches(client, new_member, page):
    def buttons(attribute):
        response = client.get(f"/tr/{page.route}")
        assert "Hemen Batak Oyna" in response.text
        return Document(response).all(attribute, **{"data-action": "play"})

    is_guide = page.name in MODES
    assert "/play/practice/" in Document(client.get(f"/tr/{page.route}")).all("action", tag="form")
    assert buttons("value") == [page.name if is_guide else "ihaleli"]
    client.force_login(new_member())
    assert buttons("value") == [page.name] if is_guide else buttons("href") == ["/"]
    client.post("/play/practice/", {"mode": "ihaleli"})
    assert buttons("href") == ["/"]  # No tap here may end that match.


@pytest.mark.parametrize("page", [page for page in PAGES if page.route], ids=lambda page: page.name)
def test_a_visitor_costs_no_query_but_for_the_operators_own_text(
    client, django_assert_num_queries, page
):
    with django_assert_num_queries(int(page.name in ("terms", "privacy"))):
        client.get(f"/{page.route}")


def test_the_footer_changes_the_language_of_a_page_with_a_prefix(client):
    (back,) = Document(client.get("/en/rules/")).all("value", name="next")
    response = client.post("/language/", {"language": "tr", "next": back}, follow=True)
    assert "<h1>Batak kuralları</h1>" in response.text


@pytest.mark.parametrize("path", ["/de/rules/", "/en/accounts/login/", "/en/tr/rules/"])
def test_only_public_pages_have_a_prefix_and_only_in_our_languages(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("language", ["tr", "en"])
def test_the_structured_data_says_what_the_faq_shows(client, language):
    html = client.get(f"/{language}/faq/").text
    data = json.loads(re.search(r'<script type="application/ld\+json">(.+)</script>', html)[1])
    assert data["@type"] == "FAQPage"
    assert len(data["mainEntity"]) == html.count('class="question"')
    for question in data["mainEntity"]:
        assert escape(question["name"]) in html.partition("<body>")[2]
        assert escape(question["acceptedAnswer"]["text"]) in html.partition("<body>")[2]


def test_a_translation_cannot_end_the_structured_data_early(monkeypatch):
    question = Question("odd", "</script>", "<!--")
    monkeypatch.setattr(faq, "topics", lambda: [(faq.PLAYING, (question,))])
    assert "<" not in faq.structured_data()
    assert json.loads(faq.structured_data())["mainEntity"][0]["name"] == "</script>"


def test_the_sitemap_lists_every_page_in_every_language(client):
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    found = {
        url.findtext("{*}loc"): {link.get("href") for link in url.iterfind("{*}link")}
        for url in sitemap
    }
    assert found == {
        f"{SITE}/{language}/{page.route}": {SITE + at + page.route for at in ("/", "/tr/", "/en/")}
        for page in PAGES
        for language in ("tr", "en")
    }


def test_robots_are_led_to_the_sitemap(client):
    response = client.get("/robots.txt")
    assert response["content-type"] == "text/plain"
    assert response.text.startswith("User-agent: *\n")
    assert f"Sitemap: {SITE}/sitemap.xml\n" in response.text


@pytest.mark.parametrize("path", ["/en/privacy/", "/en/terms/"])
@pytest.mark.parametrize("name", ["", "Tea & <Cards>"])
@pytest.mark.parametrize("email", ["", "contact@example.com"])
def test_the_operator_is_named_or_the_page_says_what_is_missing(
    client, settings, path, name, email
):
    settings.OPERATOR = {"name": name, "address": "", "email": email}
    html = client.get(path).text
    assert ("Tea &amp; &lt;Cards&gt;" in html) == bool(name) != ("not given their name" in html)
    assert ("mailto:contact@example.com" in html) == bool(email)
    assert 'href="/contact/"' in html.partition("</main>")[0]


def test_the_privacy_page_follows_the_retention_setting(client, settings):
    settings.CHAT_RETENTION_DAYS = 1
    assert "deleted after 1 day," in client.get("/en/privacy/").text
    assert " 1 gün sonra silinir" in client.get("/tr/privacy/").text
