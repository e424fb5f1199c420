from django.urls import include, path
from django.views.i18n import JavaScriptCatalog

from accounts.views import set_language
from batak_site import admin_site
from batak_site.health import healthz

urlpatterns = [
    path("", include("game.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin_site.urls),
    path("language/", set_language, name="set_language"),
    path("translations.js", JavaScriptCatalog.as_view(packages=["game"]), name="translations"),
    path("healthz", healthz),
]
