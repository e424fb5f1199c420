from django.urls import path

from game.views.members import programs
from game.views.tables.programs import invite

urlpatterns = [
    path("settings/bots/", programs.overview, name="programs"),
    path("settings/bots/<int:pk>/token/", programs.renew_token, name="renew_token"),
    path("settings/bots/<int:pk>/revoke/", programs.revoke_token, name="revoke_token"),
    path("settings/bots/<int:pk>/name/", programs.choose_name, name="name_program"),
    path("settings/bots/<int:pk>/leave/", programs.call_back, name="call_program_back"),
    path("settings/bots/<int:pk>/delete/", programs.delete, name="delete_program"),
    path("tables/<code:code>/invite-bot/", invite, name="invite_program"),
]
