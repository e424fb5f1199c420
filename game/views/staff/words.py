from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import text
from accounts.actions import staff
from accounts.models import FilteredWord
from accounts.models.words import REACHES, word_filter
from game.forms.staff import WordForm
from game.models.chat import MAX_LENGTH
from game.views.context import MemberRequest
from game.views.staff.access import carry_out


@require_http_methods(["GET", "HEAD", "POST"])
def words(request: MemberRequest) -> HttpResponse:
    form = WordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        staff.list_word(request.user, **form.cleaned_data)
        messages.success(request, _("Done."))
        return redirect("staff:words")
    listed = sorted(FilteredWord.objects.all(), key=lambda entry: text.search_key(entry.word))
    trial = text.tidy(request.GET.get("trial", "")[:MAX_LENGTH])
    context = {
        "form": form,
        "groups": [
            (label, [w for w in listed if w.reach == key]) for key, label in REACHES.items()
        ],
        "trial": trial,
        "masked": word_filter().mask(trial),
    }
    return render(request, "staff/words.html", context)


@require_POST
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    listed = get_object_or_404(FilteredWord, pk=pk)
    return carry_out(request, partial(staff.unlist_word, request.user, listed))
