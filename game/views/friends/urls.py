from django.urls import path

from game.views.friends import friends, inbox, latest

urlpatterns = [
    path("friends/", friends.friends, name="friends"),
    path("players/<name>/friend/", friends.befriend, name="befriend"),
    path("players/<name>/invite/", friends.invite, name="invite"),
    path("settings/online/", friends.hide_online, name="hide_online"),
    path("inbox/", inbox.inbox_page, name="inbox"),
    path("inbox/latest/", latest.latest, name="inbox_latest"),
    path("inbox/<int:pk>/open/", inbox.open_notice, name="open_notice"),
    path("inbox/<int:pk>/dismiss/", inbox.dismiss, name="dismiss_notice"),
]
