"""Work on a collection as a whole: the opening tree, merging and sorting."""
