from django.urls import path

from accounts import operator
from accounts.models import LegalText
from game.contact import views as contact
from game.moderation.views.access import View, staff_only
from game.operations import views
from game.trouble import views as trouble


def _operator_only(view: View) -> View:
    return staff_only(view, operator.PERMISSION)


app_name = "operating"
urlpatterns = [
    path("staff/site/", _operator_only(views.overview), name="overview"),
    path("staff/site/notices/", _operator_only(views.notices), name="notices"),
    path("staff/site/pause/", _operator_only(views.pause), name="pause"),
    path("staff/site/settings/", _operator_only(views.details), name="settings"),
    path("staff/site/trouble/", _operator_only(trouble.recent), name="trouble"),
    path("staff/site/messages/", _operator_only(contact.enquiries), name="enquiries"),
    path("staff/site/messages/close/", _operator_only(contact.close_flood), name="close_flood"),
    path(
        "staff/site/messages/<int:pk>/close/", _operator_only(contact.close), name="close_enquiry"
    ),
    *(
        path(
            f"staff/site/{page}/", _operator_only(views.legal_text), {"page": page}, name=page.value
        )
        for page in LegalText.Page
    ),
]
