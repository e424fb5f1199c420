from accounts.periodic import periodic
from tests.toy.cheers import actions


@periodic(every=0.2, queue="reviews")
def add_up():
    actions.add_up()
