from django.urls import path

from game.friends import views
from game.inbox import views as inbox_views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("players/<name>/friend/", views.befriend, name="befriend"),
    path("players/<name>/invite/", views.invite, name="invite"),
    path("settings/online/", views.hide_online, name="hide_online"),
    path("inbox/", inbox_views.inbox_page, name="inbox"),
    path("inbox/latest/", inbox_views.latest, name="inbox_latest"),
    path("inbox/<int:pk>/open/", inbox_views.open_notice, name="open_notice"),
    path("inbox/<int:pk>/dismiss/", inbox_views.dismiss, name="dismiss_notice"),
]
