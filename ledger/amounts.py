"""The gold that the site gives away."""

WELCOME = 2_500
DAILY = 200
DAILY_FILLS_UP_TO = 500
