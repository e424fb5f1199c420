from game.engine.records.referee import Mismatch, mismatches

__all__ = ["Mismatch", "mismatches"]
