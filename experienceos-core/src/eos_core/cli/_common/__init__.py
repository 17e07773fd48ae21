"""What the commands share: arguments, flags made from options, notices and progress."""
