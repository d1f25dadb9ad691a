"""Who the customer is: the shop's token, the emailed code, and limits on guessing."""
