"""The triples as a whole: the tree, its backbone, holds and checks."""
