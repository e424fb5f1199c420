from django.conf.urls.i18n import i18n_patterns
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path
from django.views.decorators.gzip import gzip_page
from django.views.generic import TemplateView

from accounts.views import set_language
from batak_site.views import BareCatalog, manifest
from game.pages.catalogue import PageSitemap
from game.pages.urls import public_pages

urlpatterns = [
    path("", include("game.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("language/", set_language, name="set_language"),
    path(
        "translations.js",
        gzip_page(BareCatalog.as_view(packages=["game"])),
        name="translations",
    ),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PageSitemap}}, name="sitemap"),
    *i18n_patterns(path("", include((public_pages, "pages"), namespace="pages-by-language"))),
]

handler400 = "batak_site.errors.bad_request"
handler404 = "batak_site.errors.not_found"
