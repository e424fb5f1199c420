from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.utils import get_next_redirect_url
from django.contrib import admin
from django.contrib.admin.options import TO_FIELD_VAR
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.functional import lazy

from accounts import second_factor
from accounts.models import SiteSettings


class AdminSite(admin.AdminSite):
    site_header = site_title = lazy(lambda: SiteSettings.cached().name, str)()

    @method_decorator(secure_admin_login)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Only by allauth's page: Django's form knows no rate limit, ban or second factor."""
        return redirect(get_next_redirect_url(request) or "admin:index")

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        return super().admin_view(second_factor.required_of_staff(view), cacheable)

    def has_permission(self, request: HttpRequest) -> bool:
        if "" in (request.GET.get(TO_FIELD_VAR), request.POST.get(TO_FIELD_VAR)):
            raise BadRequest("No field is named.")  # Django checks every value of it but this one.
        return super().has_permission(request)
