"""Pair curation and the phrase-based simplifier."""
