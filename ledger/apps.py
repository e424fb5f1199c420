from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LedgerConfig(AppConfig):
    name = "ledger"
    verbose_name = _("Gold and ratings")

    def ready(self) -> None:
        import ledger.receivers  # noqa: F401
