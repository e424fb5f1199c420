"""A feature whose page, socket and task each fail, with secrets in every place."""
