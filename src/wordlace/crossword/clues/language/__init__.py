"""Scores answers with a pretrained language model. Only `causal` imports PyTorch."""
