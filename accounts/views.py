from typing import Any

from allauth.account import views as allauth
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import i18n

from accounts.actions import members


def set_language(request: HttpRequest) -> HttpResponse:
    """Django's view sets the cookie. A member's choice is also kept, for their other devices."""
    response = i18n.set_language(request)
    chosen = request.POST.get("language", "")
    if request.user.is_authenticated and chosen in dict(settings.LANGUAGES):
        members.choose_language(request.user, chosen)
    return response


class ConfirmEmailView(allauth.ConfirmEmailView):
    def get_object(self, queryset: Any = None) -> Any:
        """A new address takes the member's login too, or a mistyped one gives the account away."""
        confirmation = super().get_object(queryset)
        address = confirmation.email_address
        if address.email != address.user.email and self.request.user != address.user:
            self.logout_other_user(confirmation)
            messages.info(self.request, _("Log in to confirm your new address."))
            raise ImmediateHttpResponse(redirect_to_login(self.request.get_full_path()))
        return confirmation
