"""Tools as staff run them: the form, the read-back, and what the customer is told."""
