"""What admins see of thresholds and models, and what they do to them."""
