from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from game import features


class GameConfig(AppConfig):
    name = "game"
    verbose_name = _("Game")

    def ready(self) -> None:
        from game import receivers, tasks  # noqa: F401

        features.modules("receivers")
        features.modules("tasks")  # A process that only sends a task must know its queue too.
