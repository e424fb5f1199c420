"""The pages at /staff/. None of them loads a match's state, so none can show a hand."""
