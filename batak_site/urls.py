from django.urls import include, path
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog, set_language

from batak_site.health import healthz

urlpatterns = [
    path("", include("game.urls")),
    path("accounts/", include("allauth.urls")),
    path("language/", set_language, name="set_language"),
    path(
        "translations.js",
        gzip_page(JavaScriptCatalog.as_view(packages=["game"])),
        name="translations",
    ),
    path("healthz", healthz),
]
