"""The processes that make up a site, and how they are started and kept alive."""
