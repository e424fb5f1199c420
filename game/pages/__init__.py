"""The pages that anyone may read. Their numbers and examples come from the engine."""
