"""What the desk keeps of verified customers from one chat to the next."""
