from django.core.cache import cache
from django.http import JsonResponse

from tests.toy.cheers import actions


def cheers(request):
    yours = actions.cheers()[request.user.pk]
    return JsonResponse({"yours": yours, "in_all": cache.get("cheers_in_all")})
