"""The `wrg` command. Nothing outside this package prints or exits."""
