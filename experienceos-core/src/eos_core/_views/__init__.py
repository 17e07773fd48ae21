"""What the owner, and what everyone else, gets to see."""
