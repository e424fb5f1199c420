from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import text
from accounts.actions import staff
from accounts.models import FilteredWord
from accounts.models.words import REACHES, word_filter
from game.chat.models import MAX_LENGTH
from game.http import MemberRequest
from game.moderation.forms import WordForm


@require_http_methods(["GET", "HEAD", "POST"])
def words(request: MemberRequest) -> HttpResponse:
    form = WordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            staff.list_word(request.user, **form.cleaned_data)
        except staff.AlreadyListedError as error:
            told = _("“%(word)s” is listed already (%(reach)s). To change that, take it off first.")
            form.add_error("word", told % _described(error.listed))
        else:
            told = _("“%(word)s” is on the list (%(reach)s).")
            messages.success(request, told % _described(FilteredWord(**form.cleaned_data)))
            return redirect("staff:words")
    listed = sorted(FilteredWord.objects.all(), key=lambda entry: text.search_key(entry.word))
    trial = text.tidy(request.GET.get("trial", "")[:MAX_LENGTH])
    context = {
        "form": form,
        "groups": [
            (label, [w for w in listed if w.reach == key]) for key, label in REACHES.items()
        ],
        "removed": _just_removed(request),
        "trial": trial,
        "masked": word_filter().mask(trial),
    }
    return render(request, "moderation/words.html", context)


@require_POST
def remove(request: MemberRequest, pk: int) -> HttpResponse:
    listed = get_object_or_404(FilteredWord, pk=pk)
    staff.unlist_word(request.user, listed)
    return redirect(reverse("staff:words", query={"word": listed.word, "reach": listed.reach}))


def _just_removed(request: MemberRequest) -> FilteredWord | None:
    """The address names it, so that the page can offer to put it back."""
    form = WordForm(request.GET)
    if form.is_valid() and not FilteredWord.objects.filter(word=form.cleaned_data["word"]).exists():
        return FilteredWord(**form.cleaned_data)
    return None


def _described(listed: FilteredWord) -> dict[str, str]:
    return {"word": listed.word, "reach": listed.get_reach_display()}
