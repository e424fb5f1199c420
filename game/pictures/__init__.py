"""Pictures for a chat to show beside a link."""
