from django.urls import path

from tests.toy.cheers import views

urlpatterns = [path("cheers/", views.cheers, name="cheers")]
