"""Certification and calibration, as functions of plain numbers."""
