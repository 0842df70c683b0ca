"""The runs behind the ABCD paper's Tables 2 to 6, and their report."""
