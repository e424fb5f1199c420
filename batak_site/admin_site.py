"""Django's admin, once every app has registered with it."""

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib.admin import site
from django.contrib.auth.models import Group

site.site_header = site.site_title = "Batak"
# So that it shares allauth's rate limits, and its refusal of banned members.
site.login = secure_admin_login(site.login)  # type: ignore[method-assign]
# A change to these would pass by the staff log.
site.unregister([EmailAddress, Group])

urls = site.urls
