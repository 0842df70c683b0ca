"""The ABCD paper's own models (Gao, Huang and Passonneau 2021)."""
