"""The question that every player asks after a loss."""

from django.utils.translation import gettext_lazy as _

from game.pages.faq.question import Question, Topic
from game.skill import actions, scale
from game.skill.titles import TITLES

TOPIC = Topic(75, "skill", _("Skill and luck"))
NUMBERS = {
    "skill_least": 0,
    "skill_most": 100,
    "skill_easy": scale.EASY,
    "skill_expert": scale.EXPERT,
    "skill_deals": actions.FEWEST_DEALS,
    "skill_shown_from": scale.SHOWN_FROM,
    "skill_sure_from": scale.SURE_FROM,
    "journeyman": TITLES[2].level,
    "craftsman": TITLES[3].level,
}
QUESTIONS = (
    Question(
        "cards-or-me",
        _("Was it the cards, or me?"),
        _(
            "After each match our expert bot goes through your decisions, seeing only what you "
            "could see, and adds up what they cost. That makes your skill, from %(skill_least)s "
            "to %(skill_most)s, where the beginner bot stands at %(skill_easy)s and the expert at "
            "%(skill_expert)s. Cards and company do not come into it, so solo matches and those "
            "among friends count too, unless you took help or knew the cards. Par is what the "
            "expert makes on average with your cards, so a low par means that they really were "
            "bad. Your profile sets all that you were dealt against what chance allows."
        ),
        rule="skill",
    ),
)
