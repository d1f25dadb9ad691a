"""Who a request comes from, how staff sign in, and what each may open."""
