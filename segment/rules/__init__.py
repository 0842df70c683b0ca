"""The teacher: `faithful` splits read off a dependency parse, one construction a rule."""
