"""Commands for the home itself: settings, history, upkeep and plugins."""
