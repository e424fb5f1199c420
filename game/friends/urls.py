from django.urls import path

from game.friends import views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("players/<name>/friend/", views.befriend, name="befriend"),
    path("players/<name>/invite/", views.invite, name="invite"),
    path("settings/online/", views.hide_online, name="hide_online"),
]
