"""What every game shares: commands, facts, dice, state and the rule-set protocol. Pure."""
