"""What every REST route shares: strict input, one page shape and one error shape."""
