"""New games: the starters, and the workspace that `cutsheet new` makes of one."""
