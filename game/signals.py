from django.dispatch import Signal

# With `line`, under its member's lock, once staff have deleted or restored it: see `line.deleted`.
line_moderated = Signal()
