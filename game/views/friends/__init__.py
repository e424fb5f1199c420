"""Friends, and the inbox through which they and the site reach a member."""
