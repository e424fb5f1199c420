"""Django's admin, once every app has registered with it."""

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib.admin import site
from django.contrib.admin.options import TO_FIELD_VAR
from django.contrib.auth.models import Group
from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.utils.functional import lazy

from accounts.models import SiteSettings

site.site_header = site.site_title = lazy(lambda: SiteSettings.cached().name, str)()
# So that it shares allauth's rate limits, and its refusal of banned members.
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]
# A change to these would pass by the staff log.
site.unregister([EmailAddress, Group])


def _may_enter(request: HttpRequest) -> bool:
    if "" in (request.GET.get(TO_FIELD_VAR), request.POST.get(TO_FIELD_VAR)):
        raise BadRequest("No field is named.")  # Django checks every value of it but this one.
    return request.user.is_active and request.user.is_staff


site.has_permission = _may_enter  # type: ignore[method-assign]

urls = site.urls
