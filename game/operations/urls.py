from django.urls import path

from accounts.models import LegalText
from game.moderation.views.access import View, staff_only
from game.operations import views


def _operator_only(view: View) -> View:
    return staff_only(view, "accounts.change_sitesettings")


app_name = "operating"
urlpatterns = [
    path("", _operator_only(views.overview), name="overview"),
    path("notices/", _operator_only(views.notices), name="notices"),
    path("pause/", _operator_only(views.pause), name="pause"),
    path("settings/", _operator_only(views.details), name="settings"),
    *(
        path(f"{page}/", _operator_only(views.legal_text), {"page": page}, name=page.value)
        for page in LegalText.Page
    ),
]
