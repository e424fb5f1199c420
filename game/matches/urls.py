from django.urls import path

from game.matches import views

urlpatterns = [
    path("matches/<code:code>/", views.match, name="match"),
    path("matches/<code:code>/record/", views.record, name="record"),
    path("matches/<code:code>/replay/", views.replay, name="replay"),
]
