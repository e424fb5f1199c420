"""The expert: it imagines the hidden hands, and plays each move out in all of them.

Only `readiness` is safe for a web process to import. The rest loads NumPy and Numba.
"""
