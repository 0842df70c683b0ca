"""The figures that Gao, Huang and Passonneau (2021) print, by corpus and by our name for the system."""

SHARES = {"minwiki": (85.23, 4.58, 3.60, 6.57), "desse": (74.77, 2.39, 5.62, 17.21)}
WEIGHTS = {"minwiki": (0.0167, 0.3533, 0.4164, 0.2135), "desse": (0.0200, 0.6266, 0.2658, 0.0876)}
"""Table 2, for A, B, C and D."""

F1 = {
    "minwiki": {
        "bilstm-mlp": (0.98, 0.48, 0.99, 0.80, 0.78),
        "bilstm-bilinear": (0.98, 0.48, 0.99, 0.84, 0.82),
        "bert-mlp": (0.93, 0.41, 0.95, 0.39, 0.72),
        "bert-bilinear": (0.86, 0.36, 0.98, 0.75, 0.74),
    },
    "desse": {
        "bilstm-mlp": (0.91, 0.34, 0.89, 0.49, 0.66),
        "bilstm-bilinear": (0.88, 0.42, 0.78, 0.54, 0.67),
        "bert-mlp": (0.88, 0.31, 0.89, 0.45, 0.63),
        "bert-bilinear": (0.87, 0.28, 0.55, 0.45, 0.57),
    },
}
"""Table 3: A, B, C, D and all."""

CONFUSION = {
    "minwiki": {"B": (36.10, 48.33, 5.59, 9.98), "D": (14.01, 0.14, 0.46, 85.38)},
    "desse": {"B": (27.42, 46.62, 15.18, 10.76), "D": (42.63, 3.44, 5.08, 48.84)},
}
"""Table 4: what `bilstm-mlp` predicts for two gold edits, in percent."""

SENTENCES = {
    "minwiki": {
        "dissim": (8.50, 68.46, 64.20, 94.42),
        "dcp-vp": (14.82, 45.49, 28.80, 64.50),
        "dcp-sbar": (19.07, 17.49, 19.35, 49.07),
        "dcp-recur": (16.30, 67.90, 31.78, 58.08),
        "copy512": (9.37, 79.26, 80.96, 95.96),
        "bilstm-mlp": (9.37, 78.61, 75.80, 92.91),
        "bilstm-bilinear": (9.53, 76.72, 76.38, 90.28),
    },
    "desse": {
        "dissim": (9.59, 40.00, 37.89, 89.54),
        "dcp-vp": (15.99, 42.40, 47.25, 60.18),
        "dcp-sbar": (17.24, 44.81, 48.02, 59.89),
        "dcp-recur": (14.16, 55.63, 34.44, 61.37),
        "copy512": (18.13, 36.20, 45.91, 88.71),
        "bilstm-mlp": (8.85, 53.29, 53.42, 90.23),
        "bilstm-bilinear": (8.10, 52.66, 41.57, 94.78),
    },
}
"""Table 5: tokens a sentence, match, BLEU and BERTScore."""

RIGHT_COUNT = {
    "minwiki": {
        "copy512": (852, 88.81, 97.16),
        "bilstm-mlp": (845, 89.59, 97.21),
        "bilstm-bilinear": (825, 92.00, 96.94),
    },
    "desse": {
        "copy512": (20, 92.48, 98.66),
        "bilstm-mlp": (247, 78.49, 95.73),
        "bilstm-bilinear": (251, 74.25, 98.21),
    },
}
"""Table 6: how many have the right count, and their BLEU and BERTScore."""
