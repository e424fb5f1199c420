"""`manage.py loadtest`: real matches over real sockets, and a bare relay to compare with."""
