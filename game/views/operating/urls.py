from django.urls import path

from accounts.models import LegalText
from game.views.operating import overview, settings
from game.views.staff.access import View, staff_only


def _operator_only(view: View) -> View:
    return staff_only(view, "accounts.change_sitesettings")


app_name = "operating"
urlpatterns = [
    path("", _operator_only(overview.overview), name="overview"),
    path("notices/", _operator_only(settings.notices), name="notices"),
    path("pause/", _operator_only(settings.pause), name="pause"),
    path("settings/", _operator_only(settings.details), name="settings"),
    *(
        path(f"{page}/", _operator_only(settings.legal_text), {"page": page}, name=page.value)
        for page in LegalText.Page
    ),
]
