"""Push notifications, by Web Push or ntfy."""
