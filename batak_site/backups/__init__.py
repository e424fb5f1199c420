"""`backup` and `restore`. Only the nightly routine deletes anything: backups past their time."""
