from django.urls import path

from game.lessons import views

urlpatterns = [
    path("learn/<slug:name>/", views.lesson, name="lesson"),
]
