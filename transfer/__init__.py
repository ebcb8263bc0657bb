"""What moves a whole closet: import, export and closing an account."""
