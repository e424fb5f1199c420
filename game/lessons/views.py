import msgspec
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods

from accounts.rate_limits import MINUTE, RateLimit, by_address
from game.engine.moves import parse_move
from game.engine.refusals import IllegalMoveError
from game.lessons import playing, progress, scenes
from game.lessons.catalogue import CHAPTERS, LESSONS, Lesson
from game.refusals import RULE_MESSAGES


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@RateLimit("lesson", 600, MINUTE).on_posts(by_address)  # A whole class may share one address.
def lesson(request: HttpRequest, name: str) -> HttpResponse:
    if name not in LESSONS:
        raise Http404
    return (_answer if request.method == "POST" else _page)(request, LESSONS[name])


def _page(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    chapter = next(chapter for chapter in CHAPTERS if lesson in chapter.lessons)
    course = list(LESSONS.values())
    first = scenes.of_question(playing.ask(lesson.steps[0], lesson.game))
    context = {
        "lesson": lesson,
        "chapter": chapter,
        "number": chapter.lessons.index(lesson) + 1,
        "following": next(iter(course[course.index(lesson) + 1 :]), None),
        "setup": scenes.setup(lesson.game),
        "question": msgspec.to_builtins(first),
    }
    return render(request, "lessons/lesson.html", context)


@gzip_page
def _answer(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    """The page sends every right choice so far, and then the new one."""
    try:
        texts = request.POST.getlist("choice")
        choices = [list(map(parse_move, text.split(","))) for text in texts]
        reply, question = playing.follow(lesson, choices)
    except IllegalMoveError as error:
        return JsonResponse({"refused": RULE_MESSAGES[error.reason]}, status=400)
    except ValueError as error:
        raise BadRequest from error
    if reply.answer.right and not question:
        progress.finish(request, lesson)
    outcome = {
        "right": reply.answer.right,
        "reply": scenes.of_reply(reply),
        "question": question and scenes.of_question(question),
    }
    return JsonResponse(msgspec.to_builtins(outcome))
