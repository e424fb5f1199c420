"""The expert's look at a member's decisions."""
