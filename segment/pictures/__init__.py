"""Pictures of a split: for the terminal, as SVG, as a page, and as GraphML."""
