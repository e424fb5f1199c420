"""`manage.py loadtest --evening`: members' whole visits, to a release and to today's code."""
