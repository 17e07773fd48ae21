"""Export a profile, a timeline, a review and interview stories as Markdown."""
