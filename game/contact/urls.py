from django.urls import path

from game.contact import views

# The operator's side is among the operator's pages.
urlpatterns = [path("contact/", views.write, name="contact")]
