"""What plugins declare, and the checks on it. No I/O and no clock."""
