from django.urls import path

from game.bot_accounts import views

urlpatterns = [
    path("settings/bots/", views.overview, name="bot_accounts"),
    path("settings/bots/<int:pk>/token/", views.renew_token, name="renew_token"),
    path("settings/bots/<int:pk>/revoke/", views.revoke_token, name="revoke_token"),
    path("settings/bots/<int:pk>/name/", views.choose_name, name="name_bot"),
    path("settings/bots/<int:pk>/leave/", views.call_back, name="recall_bot"),
    path("settings/bots/<int:pk>/delete/", views.delete, name="delete_bot"),
    path("tables/<code:code>/invite-bot/", views.invite, name="invite_bot"),
]
