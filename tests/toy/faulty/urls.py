from django.urls import path

from tests.toy.faulty.tasks import fail


def page(request, secret):
    fail.delay(secret)
    raise KeyError(secret)


urlpatterns = [path("faulty/<secret>/", page)]
