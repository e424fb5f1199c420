from django.urls import path

from accounts.models import LegalText
from game.moderation.views.access import View, staff_only
from game.operations import views


def _operator_only(view: View) -> View:
    return staff_only(view, "accounts.change_sitesettings")


app_name = "operating"
urlpatterns = [
    path("staff/site/", _operator_only(views.overview), name="overview"),
    path("staff/site/notices/", _operator_only(views.notices), name="notices"),
    path("staff/site/pause/", _operator_only(views.pause), name="pause"),
    path("staff/site/settings/", _operator_only(views.details), name="settings"),
    *(
        path(
            f"staff/site/{page}/", _operator_only(views.legal_text), {"page": page}, name=page.value
        )
        for page in LegalText.Page
    ),
]
