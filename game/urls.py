from django.urls import include, path

from game import features

urlpatterns = [path("", include(urls)) for urls in features.modules("urls")]
