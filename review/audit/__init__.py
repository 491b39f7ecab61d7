"""Random samples that check each threshold, the thresholds themselves, and retraining."""
