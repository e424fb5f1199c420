"""Web Push: the site calls a member back while none of its pages is open."""
