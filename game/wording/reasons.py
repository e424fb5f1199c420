"""The coach's sentences. Each may name the two choices, and the fields of its `Reason`."""

from django.utils.translation import gettext_lazy as _

from game.matches.coach.why import Kind
from game.wording.cards import Text

SENTENCES: dict[Kind, Text] = {
    Kind.ON_AVERAGE: _(
        "No single card explains it: over the many ways that the hidden cards can lie, the "
        "expert's choice does better."
    ),
    Kind.CLOSE: _("It is close: the expert's choice is only a little better here."),
    Kind.ONLY_MOVE: _("The rules leave you no other choice."),
    Kind.LITTLE_IN_IT: _("There is little to choose here: your other cards do about as well."),
    Kind.BEHIND_IN_MATCH: _(
        "You are %(count)s points behind %(name)s, so the chance to catch up matters more than "
        "this deal's points."
    ),
    Kind.AHEAD_IN_MATCH: _(
        "You are %(count)s points ahead of %(name)s, so keeping the lead matters more than this "
        "deal's points."
    ),
    Kind.LEVEL_IN_MATCH: _(
        "You are level with %(name)s, so getting ahead matters more than this deal's points."
    ),
    Kind.WORTH_THE_BID: _(
        "With %(suit)s as trump you can expect about %(tricks)s tricks, which is enough to bid "
        "%(better)s."
    ),
    Kind.NEEDS_OWN_TRUMP: _(
        "Your hand needs its own trump: with %(suit)s you take about %(tricks)s tricks more than "
        "if you pass, which is worth the risk."
    ),
    Kind.SHUT_OUT: _(
        "With %(suit)s as trump you can expect about %(tricks)s tricks, so bid %(better)s and make "
        "it harder to outbid you."
    ),
    Kind.BID_NO_MORE: _(
        "With %(suit)s as trump you can expect about %(tricks)s tricks, and each scores whatever "
        "you bid, so %(worse)s only adds risk."
    ),
    Kind.SHORT_OF_THE_BID: _(
        "Even with %(suit)s, your best trump, you can expect only about %(tricks)s tricks, so a "
        "bid of %(worse)s fails too often."
    ),
    Kind.PARTNER_HAS_BID: _(
        "Your partner already holds the bid, and your tricks count towards it, so to raise only "
        "adds risk."
    ),
    Kind.FORCED_IS_CHEAPER: _(
        "You speak first, so if everyone passes the contract is yours at only %(count)s, which is "
        "safer than %(worse)s."
    ),
    Kind.LEAVE_THE_FORCED: _(
        "Everyone else has passed, so a pass leaves %(name)s to play a forced %(count)s, and the "
        "risk of going down is not yours."
    ),
    Kind.GOOD_IN_DEFENCE: _(
        "You can count on about %(tricks)s tricks even if you pass, so the little that a bid adds "
        "is not worth the risk of missing it."
    ),
    Kind.LONGER_TRUMPS: _(
        "Length counts most in trumps: your %(count)s %(suit)s bring about %(tricks)s tricks in "
        "all."
    ),
    Kind.BETTER_TRUMPS: _(
        "Your %(suit)s gain most from being trump, and bring about %(tricks)s tricks in all."
    ),
    Kind.OVERBID: _(
        "Your hand is worth about %(tricks)s tricks, which is short of %(worse)s, and a missed bid "
        "costs all its points."
    ),
    Kind.NO_MARGIN: _(
        "Your hand is worth about %(tricks)s tricks, so %(worse)s is on the edge: a few more "
        "points are not worth the risk of losing the whole bid."
    ),
    Kind.UNDERBID: _(
        "Your hand is worth about %(tricks)s tricks, and those beyond your bid earn nothing, so "
        "%(worse)s is too modest."
    ),
    Kind.FIT_FOR_NIL: _(
        "Even if you try for tricks you get only about %(tricks)s, so a nil is a better bet than a "
        "bid of %(worse)s."
    ),
    Kind.CAN_DUCK: _(
        "Your high cards have small ones beside them to duck with, and you would get only about "
        "%(tricks)s tricks by trying, so a nil beats a bid of %(worse)s."
    ),
    Kind.UNFIT_FOR_NIL: _(
        "A nil is too risky with this hand, above all because %(card)s may have to take a trick."
    ),
    Kind.BURY_A_SUIT: _(
        "Bury all your %(suit)s, and you can ruff that suit with your small trumps."
    ),
    Kind.BURY_TO_SHORTEN: _("Bury %(suit)s down to %(count)s, and you can soon ruff that suit."),
    Kind.BURY_NO_TRUMP: _(
        "Do not bury %(card)s: it is a trump, and even a small trump can take a trick."
    ),
    Kind.BURY_NO_WINNER: _("Do not bury %(card)s, which can take a trick."),
    Kind.BURY_NO_GUARD: _(
        "Your small %(suit)s guard %(card)s, which without them may fall under the %(against)s."
    ),
    Kind.KEEP_LENGTH: _(
        "Keep all %(count)s of your %(suit)s: once the others run out of the suit, even the small "
        "ones take tricks."
    ),
    Kind.WILL_BE_RUFFED: _("%(name)s has no %(suit)s left, and is likely to ruff your %(worse)s."),
    Kind.MAY_BE_RUFFED: _(
        "With %(count)s of the %(suit)s still out, somebody may well have none and ruff your "
        "%(worse)s."
    ),
    Kind.GIVES_A_RUFF: _(
        "%(name)s has no %(suit)s left, so to lead them offers a cheap trick by a ruff."
    ),
    Kind.OUTRANKED: _(
        "The %(against)s is still out and can take your %(worse)s if you lead it; kept back, your "
        "card has a better chance of a trick."
    ),
    Kind.KEEP_OVER: _(
        "Led now, the %(worse)s catches only small cards; keep it to capture the %(against)s, and "
        "%(card)s becomes a winner."
    ),
    Kind.KEEP_TO_CAPTURE: _(
        "Led now, the %(worse)s catches only small cards; keep it to capture a high one such as "
        "the %(against)s, and you take more in that suit."
    ),
    Kind.KEEP_TOP_TRUMP: _(
        "Led now, the %(worse)s draws only small trumps; keep it for the %(against)s, and your "
        "other trumps take more tricks."
    ),
    Kind.THINS_THE_SUIT: _(
        "Each round of %(suit)s leaves the others fewer of them, so after the %(worse)s %(card)s "
        "is more likely to be ruffed."
    ),
    Kind.LEAVE_THE_SUIT: _(
        "Do not lead %(suit)s yourself: you take more tricks in that suit when the others lead it "
        "and you play after them."
    ),
    Kind.LEADS_AWAY: _(
        "Do not lead %(suit)s yourself: with the %(against)s still out, %(card)s does better when "
        "somebody else leads them."
    ),
    Kind.KEEP_ENTRY: _(
        "The %(worse)s should win later too, so play the %(better)s first and keep your winner to "
        "get the lead back."
    ),
    Kind.KEEP_TRUMP: _("Do not spend a trump on a lead: it is worth more for ruffing %(suit)s."),
    Kind.KEEP_CONTROL: _(
        "Keep your trump: a ruff wins the lead back, and then %(card)s can take a trick."
    ),
    Kind.DRAW_TRUMPS: _(
        "Lead trumps first, with %(count)s still out, so that %(card)s is not ruffed later."
    ),
    Kind.CLEAR_TRUMPS: _(
        "Lead trumps first, with %(count)s still out, so that your %(suit)s are not ruffed later."
    ),
    Kind.DRAW_SMALL_TRUMPS: _(
        "Your %(better)s is the highest trump, with %(count)s still out: draw them before they "
        "take tricks by ruffing."
    ),
    Kind.CASH_BEFORE_RUFF: _(
        "No higher card is out against your %(better)s: play it now, for the longer you wait, the "
        "likelier it is to be ruffed."
    ),
    Kind.CASH_WHILE_ON_LEAD: _(
        "No higher card is out against your %(better)s: play it while you have the lead, or its "
        "turn may never come."
    ),
    Kind.SET_UP: _(
        "Leading %(suit)s helps to drive out the higher cards, which gives %(card)s a better "
        "chance of a trick later."
    ),
    Kind.SET_UP_LENGTH: _(
        "You hold %(count)s %(suit)s: lead them to drive out the higher ones, and your last ones "
        "take tricks."
    ),
    Kind.FORCE_A_TRUMP: _(
        "%(name)s has no %(suit)s left: lead them to force out a trump, and your own trumps grow "
        "stronger."
    ),
    Kind.FORCE_TO_PROTECT: _(
        "%(name)s has no %(suit)s left: lead them to force out a trump that could otherwise ruff "
        "%(card)s."
    ),
    Kind.EXIT: _(
        "Rather than win now, give up the lead with the %(better)s: with the %(against)s still "
        "out, %(card)s does better when an opponent leads that suit."
    ),
    Kind.LEAD_LOW: _(
        "The %(against)s is still out and can take your %(worse)s: lead low, so that the high "
        "cards fall on a small one and yours is kept."
    ),
    Kind.LEAD_HIGH: _(
        "The %(worse)s is beaten cheaply, while to beat the %(better)s in its suit takes the "
        "%(against)s or higher."
    ),
    Kind.TO_THE_WINNER: _("Lead %(suit)s towards %(card)s, which then plays after an opponent."),
    Kind.TO_PARTNER: _(
        "Lead %(suit)s: your partner has a better chance to take the trick in that suit."
    ),
    Kind.RUFF_OPPOSITE: _(
        "Your own hand has no %(suit)s, so lead them from the open hand and ruff."
    ),
    Kind.PARTNER_RUFFS: _(
        "Your partner has no %(suit)s left, so lead them for your partner to ruff."
    ),
    Kind.PARTNER_MAY_RUFF: _(
        "With %(count)s of the %(suit)s unseen, your partner may well have none and be able to "
        "ruff."
    ),
    Kind.LAST_OF_SUIT: _(
        "The %(better)s is the last of your %(suit)s: once it has gone, you can ruff that suit."
    ),
    Kind.SHORTEN: _(
        "You hold only %(count)s of the %(suit)s: get rid of them, and you can ruff that suit."
    ),
    Kind.SHORTEN_PARTNER: _(
        "Your partner's hand holds only %(count)s of the %(suit)s: play the suit, and that hand "
        "can soon ruff it."
    ),
    Kind.KEEP_GUARD: _(
        "The %(worse)s guards %(card)s, which without it may fall under the %(against)s."
    ),
    Kind.KEEP_WINNER: _(
        "The %(worse)s is wasted here, but it can take a trick later, so play the %(better)s."
    ),
    Kind.KEEP_EXIT: _(
        "Play the %(better)s and keep the %(worse)s: a small card lets you hand over the lead "
        "later, when that suits you."
    ),
    Kind.TAKE_IT: _(
        "The %(better)s beats the %(against)s and can take this trick, which the %(worse)s gives "
        "up."
    ),
    Kind.RUFF_IT: _(
        "You have no %(suit)s, so ruff with the %(better)s instead of giving up the trick."
    ),
    Kind.PLAY_HIGH: _(
        "Others play after you, and the %(worse)s is easier to beat: the %(better)s has a better "
        "chance to hold the trick."
    ),
    Kind.RUFF_HIGH: _(
        "Somebody after you may be out of %(suit)s too and overruff the %(worse)s, so ruff high."
    ),
    Kind.RUFF_OVER_VOID: _(
        "%(name)s has no %(suit)s either and can overruff the %(worse)s, so ruff high."
    ),
    Kind.WIN_CHEAPLY: _(
        "The %(better)s is enough to beat the %(against)s, and leaves you the %(worse)s for "
        "another trick."
    ),
    Kind.FINESSE: _(
        "Try the %(better)s: it wins unless the %(against)s or another high card lies behind you, "
        "and you still have the %(worse)s."
    ),
    Kind.WOULD_BE_BEATEN: _(
        "The %(against)s is still out, and your %(worse)s may well be beaten after you, so play "
        "low and keep it."
    ),
    Kind.WOULD_BE_RUFFED: _(
        "%(name)s has no %(suit)s left and is likely to ruff, so do not waste your %(worse)s."
    ),
    Kind.WOULD_BE_OVERRUFFED: _(
        "Your %(worse)s may well be overruffed here, and has a better chance of a trick later."
    ),
    Kind.THROW_A_LOSER: _(
        "Your %(worse)s can take a trick later too, so use this one to get rid of the %(better)s."
    ),
    Kind.HOLD_UP: _(
        "There is no hurry with the %(worse)s: it can win later, so play the %(better)s now and "
        "keep it."
    ),
    Kind.PARTNER_HAS_IT: _(
        "Your partner's %(against)s is winning the trick, so do not spend your %(worse)s on it."
    ),
    Kind.PARTNER_PLAYS_LATER: _(
        "Your partner plays after you and may take this trick, so keep your %(worse)s for another."
    ),
    Kind.PARTNER_MUST_RAISE: _(
        "Your partner has to beat your card if they can, so play low, or two high cards fall on "
        "one trick."
    ),
    Kind.UNBLOCK: _(
        "Play the %(better)s now: if you keep it, the duty to raise may later spend it on your own "
        "side's winner."
    ),
    Kind.KEEP_SMALL_TO_LEAD: _(
        "Play the %(better)s and keep the small %(worse)s, so that you can cross to the other hand "
        "with it later."
    ),
    Kind.KEEP_FOR_PARTNER: _(
        "Keep the %(worse)s: you may need it to lead %(suit)s to your partner."
    ),
    Kind.PARTNER_NEEDS_TRICKS: _(
        "Your partner is %(count)s short of their bid, and the %(better)s gives them a better "
        "chance to take this trick."
    ),
    Kind.MAKE_WAY: _(
        "Your partner is %(count)s short of their bid: let the %(better)s go, so that it does not "
        "take a trick in %(suit)s from them."
    ),
    Kind.DRAW_FOR_PARTNER: _(
        "Your partner is %(count)s short of their bid: lead trumps, so that their high cards are "
        "not ruffed."
    ),
    Kind.SPARE_PARTNER: _(
        "Your partner is %(count)s short of their bid, and a lead of %(suit)s uses up cards that "
        "they could win with."
    ),
    Kind.DENY_THE_TRICK: _(
        "%(name)s is %(count)s short of their bid, and is more likely to get this trick if you "
        "play the %(worse)s."
    ),
    Kind.DENY_A_RUFF: _(
        "%(name)s is %(count)s short of their bid and has no %(suit)s, so do not offer a ruff."
    ),
    Kind.DENY_THE_SUIT: _(
        "%(name)s is %(count)s short of their bid, and if you lead %(suit)s you help them to "
        "tricks in that suit."
    ),
    Kind.KEEP_A_STOPPER: _(
        "%(name)s is %(count)s short of their bid: keep the %(worse)s, or their %(suit)s take more "
        "tricks."
    ),
    Kind.KEEP_THE_TOP: _(
        "%(name)s is %(count)s short of their bid: keep the %(worse)s to capture the %(against)s, "
        "which becomes a winner once yours has gone."
    ),
    Kind.ATTACK_THE_SUIT: _(
        "%(name)s is %(count)s short of their bid: lead %(suit)s, to make them spend cards there "
        "that could win later."
    ),
    Kind.DRAW_AGAINST: _(
        "%(name)s is %(count)s short of their bid: lead trumps, so that they have fewer left to "
        "ruff with."
    ),
    Kind.WEAR_DOWN_TRUMPS: _(
        "%(name)s is %(count)s short of their bid: a lead of %(suit)s may force a ruff, and wears "
        "down the trumps against you."
    ),
    Kind.ENOUGH_TRICKS: _(
        "Under Yan batar, %(count)s tricks sink your bid, and the %(better)s leaves you fewer than "
        "the %(worse)s does."
    ),
    Kind.NIL_STAY_UNDER: _(
        "You bid nil, and the %(worse)s is more likely than the %(better)s to take this trick."
    ),
    Kind.NIL_SHED: _("You bid nil: get rid of the %(better)s now, or it may take a trick later."),
    Kind.NIL_KEEP_LOW: _(
        "You bid nil: keep the %(worse)s to duck with, or %(card)s may have to take a trick."
    ),
    Kind.COVER_NIL: _(
        "Your partner bid nil, and it is easier for them to stay under the %(better)s than under "
        "the %(worse)s."
    ),
    Kind.OVERTAKE_NIL: _("Your partner bid nil and is winning with the %(against)s, so beat it."),
    Kind.KEEP_COVER: _(
        "Your partner bid nil: keep the %(worse)s to take over a trick that they would otherwise "
        "be left with."
    ),
    Kind.LET_NIL_DISCARD: _(
        "Your partner bid nil and has no %(suit)s, so lead them and let a dangerous card be thrown "
        "away."
    ),
    Kind.LEAVE_IT_TO_NIL: _(
        "%(name)s bid nil and is winning with the %(against)s, so stay under it."
    ),
    Kind.PLAY_UNDER_NIL: _(
        "%(name)s bid nil, and can duck more easily if you play the %(worse)s; after the "
        "%(better)s they may be left with the trick."
    ),
    Kind.KEEP_LOW_FOR_NIL: _(
        "%(name)s bid nil: spend the %(better)s now, and keep the low %(worse)s to force a trick "
        "on them later."
    ),
    Kind.NO_DISCARD_FOR_NIL: _(
        "%(name)s bid nil and has no %(suit)s, so to lead them lets a dangerous card be thrown "
        "away."
    ),
    Kind.NO_SHELTER_FOR_NIL: _(
        "%(name)s bid nil, and could safely drop a dangerous card under your %(worse)s."
    ),
    Kind.LEAD_AT_NIL: _(
        "%(name)s bid nil: take this trick, so that you choose the suit that they must follow next."
    ),
    Kind.SHED_OVER_NIL: _(
        "%(name)s bid nil: get rid of the %(better)s, which they could duck under later, and keep "
        "your low cards."
    ),
    Kind.STRIP_NIL: _(
        "%(name)s bid nil: lead %(suit)s to use up their small cards, until they have to take a "
        "trick there."
    ),
}
