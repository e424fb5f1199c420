"""Günün maçı: the same cards for everyone, each day."""
