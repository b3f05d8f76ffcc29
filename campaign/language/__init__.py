"""From a typed line to a command, and from a command's model to its help."""
