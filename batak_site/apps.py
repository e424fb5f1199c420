from django.apps import AppConfig, apps
from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.core import checks


class SiteConfig(AppConfig):
    name = "batak_site"

    def ready(self) -> None:
        from batak_site.doctor.checks import launch  # It imports models.

        checks.register(launch, "launch", deploy=True)


class AdminConfig(admin_apps.AdminConfig):
    default = False  # It stands in for Django's admin, and does not configure batak_site.
    default_site = "batak_site.admin_site.AdminSite"

    def ready(self) -> None:
        super().ready()
        # A change to these would pass by the staff log.
        admin.site.unregister(map(apps.get_model, ("account.EmailAddress", "auth.Group")))
        # These would show secrets and the keys of sessions.
        for label in ("mfa", "socialaccount", "usersessions"):
            admin.site.unregister(apps.get_app_config(label).get_models())
