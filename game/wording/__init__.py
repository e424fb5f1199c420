"""What the site says for names, refusals and sayings, in the reader's language."""
