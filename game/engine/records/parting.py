from game.engine.records.positions import parting

__all__ = ["parting"]
