"""The baselines' names. Importing this loads nothing heavy."""

RULE_BASELINES = ("unchanged", "dcp-vp", "dcp-sbar", "dcp-recur", "dissim-rules")
GENERATORS = ("copy512", "t5-small")
T5_SMALL = "google-t5/t5-small"
