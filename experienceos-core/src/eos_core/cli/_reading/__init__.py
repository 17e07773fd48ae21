"""Commands that read records and print them."""
