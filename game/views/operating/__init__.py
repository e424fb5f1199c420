"""The operator's pages: how the site is doing, and its settings."""
