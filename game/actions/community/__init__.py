"""Chat, reports and sanctions."""
