"""Cards, buttons, pages, pictures and escaping: the only code that knows Discord's limits."""
