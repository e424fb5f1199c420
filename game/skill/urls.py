from django.urls import path

from game.skill import views

urlpatterns = [path("matches/<code:code>/skill/", views.note, name="skill_note")]
