"""From edits to sentences: the segmenter, the rules, the guards and the `Splitter`."""
