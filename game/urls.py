from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from game import features
from game.codes import CODE_PATTERN


class CodeConverter(StringConverter):
    regex = CODE_PATTERN


register_converter(CodeConverter, "code")

urlpatterns = [path("", include(urls)) for urls in features.modules("urls")]
