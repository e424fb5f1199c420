"""Every write to members, and to what they and the staff decide about each other."""
