"""The positions that the pages draw. A test states what each caption claims."""
