"""The systems that the ABCD paper compares itself with, and t5-small."""
