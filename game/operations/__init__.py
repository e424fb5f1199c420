"""What the site's operator sees and sets."""
