from django.urls import path

from game.challenges import views

urlpatterns = [
    path("matches/<code:code>/challenge/", views.challenge, name="challenge"),
    path("matches/<code:code>/challenge.png", views.picture, name="challenge_picture"),
]
