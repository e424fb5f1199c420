from django.contrib.sitemaps import Sitemap
from django.utils.translation import get_language

from game.pages.catalogue import PAGES, Page


class PageSitemap(Sitemap):  # type: ignore[type-arg]
    i18n = True
    alternates = True
    x_default = True

    def items(self) -> tuple[Page, ...]:
        return PAGES

    def location(self, item: Page) -> str:
        return item.url_in(get_language())
