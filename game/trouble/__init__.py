"""Whatever is logged as an error reaches the operator, by mail and through Sentry."""
