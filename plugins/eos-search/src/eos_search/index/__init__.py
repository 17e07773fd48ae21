"""The Whoosh index of what one audience may see."""
