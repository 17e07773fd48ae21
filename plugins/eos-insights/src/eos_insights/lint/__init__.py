"""What a sceptical reader would ask about."""
