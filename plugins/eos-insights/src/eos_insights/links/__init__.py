"""Links from self-reported claims to the checked commits behind them."""
