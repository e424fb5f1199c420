"""Meydan okuma: a solo match's cards, offered by link."""
