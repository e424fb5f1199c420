"""The lines that a match's result has about skill and luck."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.matches.advice import parse_choice
from game.skill.judge import Costliest
from game.skill.models import Judgement, Stage
from game.skill.titles import title_at
from game.wording.coach import move_name


@require_safe
@login_required
@never_cache
def note(request: HttpRequest, code: str) -> HttpResponse:
    """Only for one who played the match."""
    own = Judgement.objects.filter(player__match__code=code, player__member=request.user.pk)
    judgement = own.select_related("player__match__table__deals").first()
    if judgement is None or (judgement.stage != Stage.WAITING and judgement.figure is None):
        return HttpResponse(status=204)
    match = judgement.player.match
    context: dict[str, Any] = {
        "judgement": judgement,
        "is_hidden": match.table.deals and match.table.deals.is_hidden,
    }
    if judgement.figure is None:
        context |= {"is_pending": True, "is_late": own.late().exists()}
    else:
        context["title"] = title_at(judgement.figure)
    if judgement.costliest and match.is_open_to(request.user):
        worst = Costliest(**judgement.costliest)
        context |= {
            "worst": worst,
            "made": move_name(parse_choice(worst.made)),
            "better": move_name(parse_choice(worst.better)),
            "review": reverse("review", args=[code]) + f"#deal-{worst.deal + 1}-move-{worst.move}",
        }
    return render(request, "skill/note.html", context)
