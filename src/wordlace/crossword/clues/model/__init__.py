"""Learns from past clues the probability of any answer to a new one. It knows no grid."""
