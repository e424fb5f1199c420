from django.urls import path

from game.reviews import views

urlpatterns = [
    path("matches/<code:code>/review/", views.review, name="review"),
    path("matches/<code:code>/retry/", views.retry, name="retry"),
]
