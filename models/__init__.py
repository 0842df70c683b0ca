"""The edge classifier: its network, its training and its folders."""
