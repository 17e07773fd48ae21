"""The ExperienceOS archive, plugin hooks and eos command."""
