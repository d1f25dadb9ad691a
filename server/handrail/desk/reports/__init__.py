"""Reports: what each chat came to, and the sums over many."""
