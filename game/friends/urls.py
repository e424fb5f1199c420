from django.urls import path

from game.friends import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/link/", views.replace_link, name="replace_friend_link"),
    path("friends/<code:code>/", views.open_link, name="friend_link"),
    path("players/<name>/friend/", views.befriend, name="befriend"),
    path("players/<name>/invite/", views.invite, name="invite"),
    path("settings/online/", views.hide_online, name="hide_online"),
]
