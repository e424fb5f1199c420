from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Game")

    def ready(self) -> None:
        from game import receivers

        # In the order of their locks.
        import_module("game.clubs.receivers")
        import_module("game.tournaments.receivers")

        post_migrate.connect(receivers.create_moderators, sender=self)
