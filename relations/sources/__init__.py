"""Reads pages from files, folders and wikis, and stores them."""
