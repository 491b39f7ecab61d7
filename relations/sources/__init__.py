"""Reads documents from files, folders and wikis, and stores them."""
