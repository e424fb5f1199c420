"""Pages. They validate, call an action, and show the result."""
