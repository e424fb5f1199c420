from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from accounts.models import SiteSettings


def site_settings(request: HttpRequest) -> dict[str, Any]:
    site: Any = SimpleLazyObject(SiteSettings.cached)
    return {"site_settings": site, "announcement": lambda: site.announcement_in(get_language())}
